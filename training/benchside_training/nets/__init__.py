"""Caffe nets, built in code so that the training net and the deploy net stay consistent."""
