package dev.slurmstack.policy.rules;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.stream.Stream;

/** Jobs run in the worker's image, and the stock one lacks the libraries of EFA and of some accelerators. */
final class StockImage implements Rule {
    @Override
    public About about() {
        return new About(
                "stock-image",
                Level.ADVISORY,
                "No worker runs Slinky's plain slurmd image if its EFA interfaces or its accelerators need libraries that this image lacks.",
                "Build an image on the stock one with those libraries, as `images/` does for EFA and Neuron, and name it in the pool's `image`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.slurm().stream()
                .flatMap(cluster -> cluster.workers().stream())
                .map(SlurmModel.Worker::workload)
                .forEach(worker -> worker.pod()
                        .runs("slurmd")
                        .filter(slurmd -> Slinky.isStock(slurmd.image()))
                        .ifPresent(slurmd -> Stream.concat(
                                        Stream.of(Allocatable.EFA),
                                        Stream.of(Vendor.values())
                                                .filter(vendor -> !vendor.suitsStockImage())
                                                .map(Vendor::resource))
                                .filter(resource -> slurmd.requests().get(resource) > 0)
                                .forEach(resource -> verdicts.fails(
                                        worker.item(),
                                        "It has " + resource + " and runs " + slurmd.image()
                                                + ", which lacks the libraries that jobs need for it."))));
    }
}
