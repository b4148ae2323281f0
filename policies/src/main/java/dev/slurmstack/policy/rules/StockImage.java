package dev.slurmstack.policy.rules;

import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmCluster;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.stream.Stream;

/** Jobs run in the worker's image, and the stock one has the libraries of neither EFA nor Neuron. */
final class StockImage implements Rule {
    @Override
    public About about() {
        return new About(
                "stock-image",
                Level.ADVISORY,
                "No worker that has EFA or Neuron devices runs the stock slurmd image.",
                "Build an image on the stock one with those libraries, and name it in the pool's `image`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.slurm().stream()
                .flatMap(cluster -> cluster.workers().stream())
                .map(SlurmCluster.Worker::workload)
                .forEach(worker -> worker.pod()
                        .runs("slurmd")
                        .filter(slurmd -> slurmd.image().contains("/slinkyproject/"))
                        .ifPresent(slurmd -> Stream.of(Allocatable.EFA, Vendor.NEURON.resource())
                                .filter(resource -> slurmd.requests().get(resource) > 0)
                                .forEach(resource -> verdicts.fails(
                                        worker.item(),
                                        "It has " + resource + " and runs " + slurmd.image()
                                                + ", which lacks the libraries that jobs need for it."))));
    }
}
