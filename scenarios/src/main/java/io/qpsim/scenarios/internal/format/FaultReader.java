package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.ONLY;

import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Transport;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the faults of {@code faults} and {@code inject}. */
final class FaultReader {
    private static final Key<Long> NTH = Values.number(1, Long.MAX_VALUE)
            .key("nth", "Which of the matching packets to hit, from 1.")
            .anyOf();
    private static final Key<Double> CHANCE =
            Values.CHANCE.key("chance", "How likely each matching packet is to be hit, such as 1%.");
    private static final Key<Boolean> OPTIONAL =
            Values.FLAG.key("optional", "Whether the run may pass though the fault never fires.");
    private static final Key<Duration> BY = Values.TIME.required("by", "How long the packet is held back.");
    private static final Key<String> SET = Key.of(
                    "set", "The fields to change, with their new values.", Patterns.FIELDS)
            .required();
    private static final Key<String> HOST = Values.TEXT.required("host", "The host that it strikes.");
    private static final Key<String> SWITCH = Values.NAME.key("switch", "The switch, in place of a host.");
    private static final Key<String> LINK =
            Values.NAME.key("link", "The link's two ends, in place of a host.").list();
    private static final Key<Duration> AT = Values.TIME.or("now", Duration.ZERO).key("at", "When it starts (now).");
    private static final Key<Duration> FOR = Values.TIME.key("for", "How long it lasts (for ever).");
    private static final Key<String> EVENT =
            Values.TEXT.required("event", "An event of the host's profile, such as AMP_BAD_PD.");
    private static final Key<Boolean> FRAME =
            Values.FLAG.key("frame", "Whether the driver gets the FPDU with the event (true).");
    private static final Key<String> MESSAGE =
            Values.CPL_MESSAGE.required("message", "The message that gets the status.");
    private static final Key<CplStatus> STATUS = Values.CPL_STATUS.required("status", "An error, by name or number.");

    private static final Form TRIGGER = Patterns.FORM.and(NTH, CHANCE);
    private static final Form OUTAGE = Form.of(HOST, AT, FOR);

    private record FaultKind(String name, String description, Form form, Function<Keys, Fault> reader) {
        FaultKind {
            form = form.and(OPTIONAL, ONLY);
        }
    }

    private static final List<FaultKind> KINDS = List.of(
            onPacket("drop", "The link loses the packet.", Fault.Drop::new),
            onPacket("duplicate", "The link carries the packet twice.", Fault.Duplicate::new),
            new FaultKind(
                    "delay",
                    "The link holds the packet back, and later ones overtake it.",
                    TRIGGER.and(BY),
                    keys -> new Fault.Delay(trigger(keys), keys.get(BY))),
            onPacket("corrupt", "The link flips a bit of the payload, or else of the CRC.", Fault.Corrupt::new),
            new FaultKind(
                    "rewrite",
                    "The link changes fields of the packet, and mends every CRC.",
                    TRIGGER.and(SET),
                    FaultReader::rewrite),
            onPacket("reset", "Both ends get a TCP reset in place of the packet. iWARP only.", Fault.Reset::new),
            new FaultKind(
                    "link_down",
                    "A host's port, a switch or a link carries nothing.",
                    OUTAGE.and(Values.TEXT.key(HOST.name(), HOST.description()), SWITCH, LINK),
                    FaultReader::linkDown),
            new FaultKind(
                    "pause_storm", "A host's adapter sends pause frames without end.", OUTAGE, FaultReader::pauseStorm),
            new FaultKind(
                    "crash",
                    "A host forgets everything, and its steps end.",
                    OUTAGE,
                    keys -> new Fault.Crash(host(keys), at(keys), keys.optional(FOR))),
            onDevice(Fault.Device.Kind.FATAL, "A host's adapter fails: its QPs are flushed, and its port goes silent."),
            onDevice(Fault.Device.Kind.REMOVAL, "A host's adapter is unplugged, and its work never completes."),
            onDevice(
                    Fault.Device.Kind.FAILOVER,
                    "A host's bond fails over: its connections get ADDR_CHANGE, and go on."),
            new FaultKind(
                    "adapter_event",
                    "An adapter raises an event in place of handling the FPDU. iWARP only.",
                    TRIGGER.and(HOST, EVENT, FRAME),
                    FaultReader::adapterEvent),
            new FaultKind(
                    "cpl",
                    "An adapter gives its next CPL message of a name an error status. iWARP only.",
                    Form.of(HOST, MESSAGE, STATUS),
                    FaultReader::cpl));
    private static final Vocabulary<FaultKind> FAULTS = Vocabulary.of("fault", KINDS, FaultKind::name);

    /** Each fault as a key of the mapping that names it. */
    static final List<Key<String>> KEYS = KINDS.stream()
            .map(kind -> Key.of(kind.name, kind.description, new Shape.Named(kind.name + "_fault", kind.form)))
            .toList();

    private FaultReader() {}

    static Optional<Scenario.PlannedFault> read(Yaml item, Scope scope) {
        return StepReader.named(item, scope, "fault")
                .flatMap(entry -> read(StepReader.lookUp(FAULTS, entry.key()).name, entry.value(), scope));
    }

    static Optional<Scenario.PlannedFault> read(String name, Yaml value, Scope scope) {
        FaultKind kind = FAULTS.parse(name);
        Keys keys = new Keys(value, scope, name, kind.form);
        if (!keys.applies()) {
            return Optional.empty();
        }
        if (!scope.isIwarp() && List.of("reset", "adapter_event", "cpl").contains(name)) {
            throw keys.error(Words.notOn(scope.transport(), "fault", name));
        }
        LiveLimits.checkFault(keys, name);
        Fault fault = kind.reader.apply(keys);
        String text =
                name + (fault instanceof Fault.OnLink onLink ? " " + onLink.trigger() : " of " + victimOf(fault, keys));
        return Optional.of(
                new Scenario.PlannedFault(fault, text, keys.line(), !keys.has(CHANCE) && !keys.getOr(OPTIONAL, false)));
    }

    private static FaultKind onPacket(String name, String description, Function<Trigger, Fault> fault) {
        return new FaultKind(name, description, TRIGGER, keys -> fault.apply(trigger(keys)));
    }

    private static FaultKind onDevice(Fault.Device.Kind kind, String description) {
        return new FaultKind(
                kind.toString(),
                description,
                Form.of(HOST, AT),
                keys -> new Fault.Device(adapterOf(keys), kind, at(keys)));
    }

    private static String host(Keys keys) {
        return keys.get(HOST, keys.symbols::host);
    }

    private static String victimOf(Fault fault, Keys keys) {
        if (fault instanceof Fault.SwitchDown down) {
            return down.describe();
        }
        return fault instanceof Fault.Outage outage ? outage.host() : host(keys);
    }

    private static Fault linkDown(Keys keys) {
        keys.atMostOne(HOST, SWITCH, LINK);
        if (!keys.has(SWITCH) && !keys.has(LINK)) {
            return new Fault.LinkDown(host(keys), at(keys), keys.optional(FOR));
        }
        Key<String> key = keys.has(SWITCH) ? SWITCH : LINK;
        List<String> ends = keys.each(key.map(keys.symbols::hostOrSwitch));
        boolean exists = key.equals(SWITCH)
                ? ends.size() == 1
                : ends.size() == 2
                        && keys.symbols.network.stream()
                                .anyMatch(network -> network.topology().joins(ends.get(0), ends.get(1)));
        if (!exists || !keys.symbols.switches().containsAll(ends)) {
            throw keys.error(key, "name one switch, or two that a link joins; for a host's link, use the key host");
        }
        return new Fault.SwitchDown(ends.get(0), ends.stream().skip(1).findFirst(), at(keys), keys.optional(FOR));
    }

    private static Fault pauseStorm(Keys keys) {
        if (keys.scope.transport() == Transport.IB
                || keys.symbols.network.flatMap(NetworkSettings::pfc).isEmpty()) {
            throw keys.error(
                    "pause_storm: only RoCE and iWARP have pauses, on a network with PFC; add the key network, or mark the fault with only");
        }
        return new Fault.PauseStorm(host(keys), at(keys), keys.optional(FOR));
    }

    private static Trigger trigger(Keys keys) {
        return new Trigger(Patterns.read(keys), keys.anyOf(NTH), keys.getOr(CHANCE, 1.0));
    }

    private static Duration at(Keys keys) {
        return keys.getOr(AT, Duration.ZERO);
    }

    private static Fault rewrite(Keys keys) {
        Fields fields = Patterns.fields(keys.under(SET), field -> true);
        if (fields.names().isEmpty()) {
            throw keys.error(SET, "name a field and its new value, like {msn: 5}");
        }
        return new Fault.Rewrite(trigger(keys), fields);
    }

    private static Fault adapterEvent(Keys keys) {
        String host = adapterOf(keys);
        Profile profile = keys.symbols.infoOf(host).profile().orElseThrow();
        String event = keys.get(
                EVENT,
                Vocabulary.<String>of("adapter event", profile.adapterEvents(), Function.identity(), "NES_AEQE_AEID_")
                        ::parse);
        boolean onPacket = Patterns.isGiven(keys) || keys.has(NTH) || keys.has(CHANCE);
        return new Fault.AdapterEvent(
                host, event, onPacket ? Optional.of(trigger(keys)) : Optional.empty(), keys.getOr(FRAME, true));
    }

    private static Fault cpl(Keys keys) {
        String message = keys.get(MESSAGE);
        if (!CplMessage.faultable().contains(message)) {
            throw keys.error(
                    MESSAGE,
                    "the adapter gives " + message + " no status; use one of "
                            + String.join(", ", CplMessage.faultable()));
        }
        CplStatus status = keys.get(STATUS);
        if (status.equals(CplStatus.NONE)) {
            throw keys.error(STATUS, "a fault cannot turn a failure into a success; give an error, like GENERAL");
        }
        return new Fault.CplError(adapterOf(keys), message, status);
    }

    private static String adapterOf(Keys keys) {
        String host = host(keys);
        if (keys.symbols.infoOf(host).profile().isEmpty()) {
            throw keys.error(HOST, host + " is raw, and has no adapter");
        }
        return host;
    }
}
