package dev.slurmstack.components;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.aws.cloudcontrol.CloudcontrolFunctions;
import com.pulumi.aws.cloudcontrol.inputs.GetResourcePlainArgs;
import com.pulumi.aws.cloudcontrol.outputs.GetResourceResult;
import com.pulumi.aws.ec2.Ec2Functions;
import com.pulumi.aws.ec2.inputs.GetInstanceTypeOfferingsFilter;
import com.pulumi.aws.ec2.inputs.GetInstanceTypeOfferingsPlainArgs;
import com.pulumi.aws.ec2.inputs.GetInstancesFilter;
import com.pulumi.aws.ec2.inputs.GetInstancesPlainArgs;
import com.pulumi.aws.ec2.outputs.GetInstanceTypeOfferingsResult;
import com.pulumi.aws.servicequotas.ServicequotasFunctions;
import com.pulumi.aws.servicequotas.inputs.GetServiceQuotaPlainArgs;
import com.pulumi.aws.servicequotas.outputs.GetServiceQuotaResult;
import com.pulumi.core.internal.Internal;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.ProviderResource;
import dev.slurmstack.capacity.AwsAccount;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Asks AWS through the stack's provider. It uses the SDK's plain calls, since an output that fails ends the program. */
final class AccountLookups implements AwsAccount {
    /** The provider itself tries an endpoint that it cannot reach for far longer. */
    private static final Duration FOR_AN_ANSWER = Duration.ofSeconds(45);

    /** The engine may first have to fetch the provider, or to create a resource of the caller's. */
    private static final Duration FOR_THE_ENGINE = Duration.ofMinutes(10);

    private static final String NO_ANSWER = "AWS gave no answer.";

    private final ProviderResource provider;
    private final Marks marks;
    private final InvokeOptions options;

    /** By service, so that one which cannot be reached is waited for once. */
    private final Map<String, Unanswered> silent = new HashMap<>();

    AccountLookups(ProviderResource provider, Marks marks) {
        this.provider = provider;
        this.marks = marks;
        options = new InvokeOptions(null, provider, Pins.AWS_PROVIDER);
    }

    @Override
    public Set<String> offerings(String zone) {
        var args = GetInstanceTypeOfferingsPlainArgs.builder()
                .locationType("availability-zone")
                .filters(GetInstanceTypeOfferingsFilter.builder()
                        .name("location")
                        .values(zone)
                        .build())
                .build();
        return Set.copyOf(ask(
                "EC2",
                () -> Ec2Functions.getInstanceTypeOfferingsPlain(args, options),
                GetInstanceTypeOfferingsResult::instanceTypes));
    }

    @Override
    public long quota(String code) {
        var args = GetServiceQuotaPlainArgs.builder()
                .serviceCode("ec2")
                .quotaCode(code)
                .build();
        return ask(
                        "Service Quotas",
                        () -> ServicequotasFunctions.getServiceQuotaPlain(args, options),
                        GetServiceQuotaResult::value)
                .longValue();
    }

    /** The provider has no lookup for one, and reading it as a resource would fail the update where that is not allowed. */
    @Override
    public Reservation reservation(String id) {
        var args = GetResourcePlainArgs.builder()
                .typeName("AWS::EC2::CapacityReservation")
                .identifier(id)
                .build();
        JsonNode found = Json.parse(
                id,
                ask(
                        "Cloud Control",
                        () -> CloudcontrolFunctions.getResourcePlain(args, options),
                        GetResourceResult::properties));
        if (!Stream.of("InstanceType", "AvailabilityZone").allMatch(found::hasNonNull)) {
            throw new Unanswered(NO_ANSWER);
        }
        return new Reservation(
                found.path("InstanceType").asText(),
                found.path("AvailabilityZone").asText(),
                found.path("TotalInstanceCount").asInt(),
                found.path("State").asText());
    }

    @Override
    public Set<String> instances(Map<String, List<String>> filters) {
        var args = GetInstancesPlainArgs.builder()
                .instanceStateNames("pending", "running")
                .filters(filters.entrySet().stream()
                        .map(filter -> GetInstancesFilter.builder()
                                .name(filter.getKey())
                                .values(filter.getValue())
                                .build())
                        .toList())
                .build();
        // An empty list may arrive as none, and then the result's own id shows that it is an answer.
        return Set.copyOf(ask(
                "EC2",
                () -> Ec2Functions.getInstancesPlain(args, options),
                found -> found.ids() == null && found.id() != null ? List.<String>of() : found.ids()));
    }

    @Override
    public String known(String text) {
        return Late.in(text)
                ? await("Pulumi", () -> Internal.of(marks.text(text)).getValueOptional(), FOR_THE_ENGINE)
                        .orElseThrow(() -> new Unanswered("its id will be known only during `up`."))
                : text;
    }

    private <R, T> T ask(String service, Supplier<CompletableFuture<R>> call, Function<R, T> field) {
        await("Pulumi", () -> Internal.of(provider.urn()).getValueOptional(), FOR_THE_ENGINE);
        R result = await(service, call, FOR_AN_ANSWER);
        // A preview answers so while the provider's own settings are unknown, and so do mocks.
        if (result == null || field.apply(result) == null) {
            throw new Unanswered(NO_ANSWER);
        }
        return field.apply(result);
    }

    private <T> T await(String service, Supplier<CompletableFuture<T>> call, Duration limit) {
        if (silent.containsKey(service)) {
            throw silent.get(service);
        }
        try {
            return call.get()
                    .copy()
                    .orTimeout(limit.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof TimeoutException) {
                silent.put(service, new Unanswered(service + " did not answer in " + limit.toSeconds() + " seconds."));
                throw silent.get(service);
            }
            // The engine and the provider each put words of their own before the cause.
            throw new Unanswered(Objects.toString(cause.getMessage(), NO_ANSWER)
                    .replaceAll("\\s+", " ")
                    .replaceFirst(".*(desc =|error occurred: \\*|returned an error:) ", "")
                    .strip());
        }
    }
}
