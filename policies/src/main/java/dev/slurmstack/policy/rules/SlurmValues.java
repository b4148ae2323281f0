package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.SlurmKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What templates leave behind in Slurm's settings. */
final class SlurmValues implements Rule {
    private static final Pattern EXPONENT = Pattern.compile("(?<![A-Za-z0-9.])[0-9](\\.[0-9]+)?e\\+[0-9]+");

    @Override
    public About about() {
        return new About(
                "slurm-values",
                Level.MANDATORY,
                "Slurm can parse each line of slurm.conf, gres.conf and cgroup.conf, and each worker's --conf. It knows every key, and no value is empty, of the wrong type, too large or written with an exponent.",
                "Correct the setting, or leave it out. Quote a number of a million or more in chart values.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            Stream.of(SlurmModel.CONF, "gres.conf", "cgroup.conf")
                    .forEach(name -> cluster.file(name).ifPresent(file -> {
                        if (Unknown.in(file.text())) {
                            verdicts.notChecked(
                                    file.holder().object().ref(),
                                    "part of its " + name + " will be known only after up");
                        } else {
                            ConfLine.parseAll(file.text()).stream()
                                    .flatMap(line -> faults(name, line, cluster))
                                    .forEach(fault -> verdicts.certainIf(fault.certain())
                                            .fails(file.holder(), "In " + name + ", " + fault.message()));
                        }
                    }));
            cluster.workers()
                    .forEach(worker -> faults(SlurmKeys.NODE, worker.settings(), cluster)
                            .forEach(fault -> verdicts.certainIf(fault.certain())
                                    .fails(
                                            worker.workload().item(),
                                            "In the --conf of its slurmd, " + fault.message())));
        }
    }

    private static Stream<SlurmKeys.Fault> faults(String file, ConfLine line, SlurmModel cluster) {
        List<SlurmKeys.Fault> ofForm = faultsOfForm(line)
                .map(message -> new SlurmKeys.Fault(message, true))
                .toList();
        return (ofForm.isEmpty() ? SlurmKeys.faults(file, line, cluster.build()) : ofForm).stream();
    }

    private static Stream<String> faultsOfForm(ConfLine line) {
        List<String> faults = new ArrayList<>();
        for (ConfLine.Setting setting : line.settings()) {
            if (setting.value().isEmpty()) {
                faults.add(setting.key() + "= has no value, so Slurm fails or takes the next setting for it.");
            } else if (EXPONENT.matcher(setting.value()).find()) {
                faults.add(setting.key() + "=" + setting.value() + " is in exponent form, which Slurm does not read.");
            } else if (setting.value().matches("<no|<nil>|%!.*")) {
                faults.add(setting.key() + " holds what a template prints for a missing value.");
            }
        }
        // A file that is filled in at the start may have variables where settings will be.
        if (faults.isEmpty()
                && !line.rest().isEmpty()
                && line.included().isEmpty()
                && !line.rest().contains("$")) {
            faults.add("the text after "
                    + (line.settings().isEmpty()
                            ? "the start of line " + line.number()
                            : line.settings().get(line.settings().size() - 1).key())
                    + " is not Key=Value.");
        }
        return faults.stream();
    }
}
