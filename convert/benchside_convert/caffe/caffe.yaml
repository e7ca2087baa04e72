# BVLC Caffe 1.0, the Model Optimizer 2021.4 and the Myriad X compiler, in one Python 3.8.
conda:
  - python=3.8
  - pip
  - boost=1.72
  - libprotobuf=3.12
  - hdf5=1.10.6
  - libopencv=4.3
  - gflags=2.2
  - glog=0.4
  - leveldb
  - lmdb
  - libblas[build=*openblas]
  - snappy=1.1
  - libusb
# Caffe's declared dependencies solve to an OpenCV that it cannot load.
conda_without_dependencies:
  - caffe ==1.0 py38h651ffd7_210
# NumPy comes as a wheel. The rest serves OpenCV's windows and video, which Caffe does not link.
omit: [
  numpy, alsa-lib, cairo, dbus, ffmpeg, fontconfig, freetype, gettext, gettext-tools, gmp, gnutls, graphite2,
  gst-plugins-base, gstreamer, harfbuzz, icu, lame, libasprintf, libasprintf-devel, libclang, libevent,
  libgettextpo, libgettextpo-devel, libglib, libllvm11, libogg, libopus, libpq, libvorbis, libxkbcommon,
  libxml2, mysql-common, mysql-libs, nettle, nspr, nss, openh264, pcre2, pixman, qt, x264,
]
pip:
  - numpy==1.19.5
  - protobuf==3.20.3
  - scikit-image==0.19.3
  - scipy==1.10.1
  - networkx==2.7.1
  - six
  - defusedxml
  - requests
  - openvino==2021.4.2
pip_without_dependencies:
  - openvino-dev==2021.4.2
