# OpenVINO 2021.4.2 is the last wheel that holds the MYRIAD plugin and the stick's firmware.
conda: [python=3.8, pip, libusb]
pip:
  - numpy==1.19.5
  - openvino==2021.4.2
