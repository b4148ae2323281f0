# No worker pool, a database that exists, and secrets of the user's.
name: metal
existing: {context: lab, namespace: hpc}
pools:
  system: {role: system, size: 1, allocatable: {cpu: 8, memory: 32Gi}}
controller: {address: slurmctld.example.com}
externalNodes:
  metal: {names: "cn[001-016]", cpus: 64, memory: 500Gi}
accounting: {database: existing, host: db.example.com, password: {fromConfig: databasePassword}}
sssd: {existingSecret: directory}
