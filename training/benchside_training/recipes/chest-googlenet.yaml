# The chest annotator with GoogLeNet, from random weights, on random 224 crops from 256.
based_on: chest-nin
backbone: googlenet
