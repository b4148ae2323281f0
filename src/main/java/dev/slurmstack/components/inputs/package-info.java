/** The arguments that stand inside those of the components. All but {@code Arguments} are generated from the stack file's keys. */
package dev.slurmstack.components.inputs;
