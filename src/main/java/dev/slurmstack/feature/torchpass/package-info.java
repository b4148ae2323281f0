/** Internal. The wiring for TorchPass. */
package dev.slurmstack.feature.torchpass;
