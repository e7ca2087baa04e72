# Benchside's config. docs/configuration.md explains every key.
# `sudo systemctl reload benchside` checks this file and applies it. An upgrade never changes it.

# The service may write nowhere else. To use another disk, mount it here.
data: /var/lib/benchside

# auto, cpu, gpu or ncs2. `auto` uses a stick whenever one is plugged in.
# With `ncs2`, the status also leads with a stick that is missing from the start.
device: auto

default_model: leukemia

# The review page, /healthz and /metrics.
http: 127.0.0.1:8750

## The password goes in /etc/benchside/credentials/mqtt-password, and is read when the service starts.
#mqtt:
#  url: mqtts://broker.lab.example:8883
#  site: lab
#  username: benchside
#  ca_file: /etc/benchside/broker.crt

## An instrument's own folder, which is only read. The user benchside must be able to read it.
#watch:
#  - name: scope1
#    path: /mnt/scope1/export
#    model: leukemia

## Without this, no image is ever removed. Results are kept permanently in any case.
#retention:
#  days: 90
#  unsigned_days: 365
#  rejected_days: 90
#  result_files_days: 365
