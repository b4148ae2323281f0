apiVersion: v2
name: slo-services
description: An example of a chart of your own. Its three Deployments take the stack's placement, and run a placeholder.
version: 0.1.0
