# TorchPass by download.
name: fetched
eks: {region: us-east-1, version: "1.35"}
pools:
  system: {role: system, instanceType: m7i.xlarge, size: 2}
  gpu: {instanceType: g6e.xlarge, size: 2}
torchpass:
  enabled: true
  spankPlugin: /opt/torchpass/lib/plugin.so
  profile: export TORCHPASS_READY=yes
  fetch:
    deferController: true
    controller: &download
      url: https://downloads.example.com/torchpass.tar.gz
      sha256: "0000000000000000000000000000000000000000000000000000000000000000"
      run: ./bin/start
    login: *download
    worker: *download
