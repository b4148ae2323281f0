/** Internal. RDMA devices and more networks for the workers of an existing cluster. */
package dev.slurmstack.feature.fabric;
