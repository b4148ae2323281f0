/** Internal. One rule a file: the model in, findings out. {@link dev.slurmstack.policy.rules.Rules} lists them. */
package dev.slurmstack.policy.rules;
