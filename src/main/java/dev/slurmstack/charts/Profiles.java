package dev.slurmstack.charts;

import java.util.List;
import java.util.Optional;

/** The profile of each pinned chart. */
public final class Profiles {
    public static final List<Profile> ALL = List.of(
            new CertManagerProfile(),
            new SlinkyCrdsProfile(),
            new SlinkyOperatorProfile(),
            new SlurmProfile(),
            new NvidiaPluginProfile(),
            new NeuronPluginProfile(),
            new EfaPluginProfile(),
            new KedaProfile(),
            new AutoscalerProfile(),
            new MonitoringProfile());

    private Profiles() {}

    /** The profile for a pinned chart, or for a local chart of the same name. */
    public static Optional<Profile> of(Chart chart) {
        return ALL.stream()
                .filter(profile -> profile.chart().name().equals(chart.name()))
                .filter(profile -> chart.isLocal() || chart.hasVersionOf(profile.chart()))
                .findFirst();
    }
}
