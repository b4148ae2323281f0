# Pulumi has no policy SDK for Java. Its Java host runs any executor whose name contains "mvn", and ours serves the
# analyzer protocol.
description: Proves that every pod of a stack can be scheduled, before anything is created.
runtime:
  name: java
  options:
    use-executor: ./mvn-launcher
