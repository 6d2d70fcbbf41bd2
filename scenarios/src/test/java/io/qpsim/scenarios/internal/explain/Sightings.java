package io.qpsim.scenarios.internal.explain;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.codes.CplStatus;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.WireEvent;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The entries that turn up when a scenario file is run. */
final class Sightings {
    /** The nes events that only tell of a packet. */
    private static final Map<Op, String> NES_SENDS = Map.of(Op.TERMINATE, "TERMINATE_SENT", Op.RST, "RESET_SENT");

    private static final Map<Op, String> NES_RECEIVES =
            Map.of(Op.TERMINATE, "LLP_TERMINATE_RECEIVED", Op.RST, "LLP_CONNECTION_RESET", Op.FIN, "LLP_FIN_RECEIVED");

    private final List<Entry> entries;
    final Set<String> seen = new HashSet<>();

    /** Most rules say what a good run looks like and raise nothing, so a passing scenario's claim has to do. */
    final Set<String> claimed = new HashSet<>();

    Sightings(Path file, List<Entry> entries) {
        this.entries = entries;
        for (Scenario scenario : new ScenarioReader(Settings.defaults()).read(file)) {
            Result result = Runner.run(
                    scenario, scenario.seed(), false, simulation -> simulation.observe(event -> note(event, scenario)));
            assertThat(result.failure()).as("%s", file).isEmpty();
            claimed.addAll(
                    scenario.covers().stream().filter(id -> !id.contains("/")).collect(toSet()));
        }
    }

    private static Optional<Profile> profileOf(Scenario scenario, String name) {
        return scenario.hosts().stream()
                .filter(host -> host.name().equals(name))
                .findFirst()
                .flatMap(Scenario.HostPlan::profile);
    }

    private void note(Event event, Scenario scenario) {
        Optional<Profile> profile = profileOf(scenario, event.origin().host());
        Event.Detail detail = event.detail();
        Optional<Profile> nes = profile.filter(Sightings::isNes);
        if (detail instanceof WorkCompletion completion) {
            add(completion.status());
        } else if (detail instanceof AsyncEvent async) {
            add(async.type());
        } else if (detail instanceof CmEvent cm) {
            add(cm.type());
        } else if (detail instanceof Cpl cpl) {
            add(cpl.name());
            if (cpl instanceof Cpl.ToHost) {
                cpl.field("status").ifPresent(status -> add(new CplStatus((int) status)));
            }
        } else if (detail instanceof WireEvent.Sent sent) {
            note(sent.packet(), profile.isPresent());
            nes.map(sender -> NES_SENDS.get(sent.packet().op())).ifPresent(this::add);
            profileOf(scenario, sent.packet().to())
                    .filter(Sightings::isNes)
                    .map(receiver -> NES_RECEIVES.get(sent.packet().op()))
                    .ifPresent(this::add);
        } else if (detail instanceof WireEvent.Dropped drop && profile.isPresent()) {
            drop.rules().forEach(this::add);
        } else if (detail instanceof HostEvent.Faulted fault && profile.isPresent()) {
            fault.rules().forEach(this::add);
            nes.ifPresent(adapter -> eventsFor(fault, (DeviceProfile) adapter).forEach(this::add));
        } else if (detail instanceof WireEvent.Injected injected && nes.isPresent()) {
            add(injected.describe().replaceFirst(".*adapter event ", ""));
        } else if (detail instanceof HostEvent.InvariantBroken broken) {
            add(broken.invariant());
        }
    }

    private static boolean isNes(Profile profile) {
        return profile.name().equals("nes");
    }

    private void note(Packet packet, boolean byAdapter) {
        packet.get(Field.CAUSE).filter(cause -> byAdapter).ifPresent(this::add);
        packet.get(Field.SYNDROME).ifPresent(bits -> add(Kind.SYNDROMES, bits));
        packet.get(Field.REASON).ifPresent(reason -> add(Kind.REJECT_REASONS, reason));
        if (packet.op().name().startsWith("CM_")) {
            add(packet.op().name().substring("CM_".length()));
        }
    }

    /** nes.conf gives each condition the name of its event. */
    private static Stream<String> eventsFor(HostEvent.Faulted fault, DeviceProfile nes) {
        return Stream.of(Condition.values())
                .filter(condition -> fault.what().startsWith(condition.meaning()))
                .map(condition -> nes.source()
                        .toConfig()
                        .getAnyRef("terminate.causes." + condition)
                        .toString());
    }

    private void add(Kind kind, long number) {
        add(entries.stream()
                .filter(entry -> entry.kind() == kind && entry.numbers().contains((int) number))
                .findFirst()
                .orElseThrow(() -> new AssertionError(kind.title + " " + number + " has no entry"))
                .name());
    }

    private void add(Object name) {
        seen.add(name.toString());
    }
}
