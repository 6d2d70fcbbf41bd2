package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.CplStatus;
import io.qpsim.config.Profile;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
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
    static final List<String> NAMES =
            Keys.list("drop duplicate delay corrupt rewrite reset link_down crash adapter_event cpl");

    private static final Vocabulary<String> FAULTS = Vocabulary.of("fault", NAMES, Function.identity());
    private static final String TRIGGER = Patterns.KEYS + " nth chance";

    private FaultReader() {}

    static Optional<Scenario.PlannedFault> read(Yaml item, Scope scope) {
        return StepReader.named(item, scope, "fault")
                .flatMap(entry -> read(StepReader.lookUp(FAULTS, entry.key()), entry.value(), scope));
    }

    static Optional<Scenario.PlannedFault> read(String name, Yaml value, Scope scope) {
        String known = switch (name) {
            case "delay" -> TRIGGER + " by";
            case "rewrite" -> TRIGGER + " set";
            case "link_down", "crash" -> "host at for";
            case "adapter_event" -> TRIGGER + " host event frame";
            case "cpl" -> "host message status";
            default -> TRIGGER;
        };
        Keys keys = new Keys(value, scope, name, known + " optional only");
        if (!keys.applies()) {
            return Optional.empty();
        }
        if (!scope.isIwarp() && List.of("reset", "adapter_event", "cpl").contains(name)) {
            throw keys.error("", Words.notOn(scope.transport(), "fault", name));
        }
        LiveLimits.checkFault(keys, name);
        Fault fault = switch (name) {
            case "drop" -> new Fault.Drop(trigger(keys));
            case "duplicate" -> new Fault.Duplicate(trigger(keys));
            case "delay" -> new Fault.Delay(trigger(keys), keys.get("by", Units::duration));
            case "corrupt" -> new Fault.Corrupt(trigger(keys));
            case "rewrite" -> rewrite(keys);
            case "reset" -> new Fault.Reset(trigger(keys));
            case "link_down" ->
                new Fault.LinkDown(
                        keys.get("host", scope.symbols()::host), at(keys), keys.optional("for", Units::duration));
            case "crash" ->
                new Fault.Crash(
                        keys.get("host", scope.symbols()::host), at(keys), keys.optional("for", Units::duration));
            case "adapter_event" -> adapterEvent(keys);
            default -> cpl(keys);
        };
        String text = name
                + (fault instanceof Fault.OnLink onLink
                        ? " " + onLink.trigger()
                        : " of " + keys.get("host", String::strip));
        return Optional.of(new Scenario.PlannedFault(
                fault, text, keys.line(), !keys.has("chance") && !keys.flag("optional", false)));
    }

    private static Trigger trigger(Keys keys) {
        return new Trigger(
                Patterns.read(keys),
                keys.anyOf("nth", text -> Units.number(text, 1, Long.MAX_VALUE)),
                keys.optional("chance", Units::chance).orElse(1.0));
    }

    private static Duration at(Keys keys) {
        return keys.optional("at", text -> Words.fold(text).equals("now") ? Duration.ZERO : Units.duration(text))
                .orElse(Duration.ZERO);
    }

    private static Fault rewrite(Keys keys) {
        Fields fields = Patterns.fields(new Keys(keys.node("set"), keys.scope, "set", Patterns.FIELDS), field -> true);
        if (fields.names().isEmpty()) {
            throw keys.error("set", "name a field and its new value, like {msn: 5}");
        }
        return new Fault.Rewrite(trigger(keys), fields);
    }

    private static Fault adapterEvent(Keys keys) {
        String host = adapterOf(keys);
        Profile profile = keys.scope.symbols().infoOf(host).profile().orElseThrow();
        String event = keys.get(
                "event",
                Vocabulary.<String>of("adapter event", profile.adapterEvents(), Function.identity(), "NES_AEQE_AEID_")
                        ::parse);
        boolean onPacket = Patterns.isGiven(keys) || keys.has("nth") || keys.has("chance");
        return new Fault.AdapterEvent(
                host, event, onPacket ? Optional.of(trigger(keys)) : Optional.empty(), keys.flag("frame", true));
    }

    private static Fault cpl(Keys keys) {
        String message = keys.get("message", Words.CPL_MESSAGES::parse);
        if (!CplMessage.faultable().contains(message)) {
            throw keys.error(
                    "message",
                    "the adapter gives " + message + " no status; use one of "
                            + String.join(", ", CplMessage.faultable()));
        }
        CplStatus status = keys.get("status", Words::cplStatus);
        if (status.equals(CplStatus.NONE)) {
            throw keys.error("status", "a fault cannot turn a failure into a success; give an error, like GENERAL");
        }
        return new Fault.CplError(adapterOf(keys), message, status);
    }

    private static String adapterOf(Keys keys) {
        String host = keys.get("host", keys.scope.symbols()::host);
        if (keys.scope.symbols().infoOf(host).profile().isEmpty()) {
            throw keys.error("host", host + " is raw, and has no adapter");
        }
        return host;
    }
}
