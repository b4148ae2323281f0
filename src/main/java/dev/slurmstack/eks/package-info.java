/** Internal. Facts about EC2 and EKS: instance types, what a node offers, and the pods of the managed add-ons. */
package dev.slurmstack.eks;
