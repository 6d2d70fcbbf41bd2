package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.Errno;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Some of the steps that ran to their end, and a witness that there is one. A call that is refused leaves no event, so
 * these come from the file. The threads of a {@code parallel} have no order, and are left out.
 */
record StepsRun(Function<Transcript, Stream<Ran>> selection) implements Witness {
    /** Where a step's single value is kept, as in {@code modify_qp: ERR}. */
    private static final String MAIN_KEY = "";

    /**
     * @param keys as {@link #keysOf} gives them
     * @param qpState that in which the host's earlier steps last put or saw the step's QP
     */
    record Ran(String host, int index, String name, Map<String, String> keys, String qpState) {}

    static StepsRun step(String... names) {
        return new StepsRun(run -> run.steps().stream())
                .where(step -> List.of(names).contains(step.name));
    }

    @Override
    public boolean holds(Transcript run) {
        return selection.apply(run).findAny().isPresent();
    }

    StepsRun with(String key) {
        return where(step -> step.keys.containsKey(key));
    }

    StepsRun without(String key) {
        return where(step -> !step.keys.containsKey(key));
    }

    StepsRun with(String key, String regex) {
        return with(key).where(step -> step.keys.getOrDefault(key, "").matches(regex));
    }

    /** A step that allows several errnos, or any, does not count. */
    StepsRun failing(Errno errno) {
        return with("errno", lower(errno.name()));
    }

    StepsRun inState(String... states) {
        return where(step -> Stream.of(states).anyMatch(step.qpState::equalsIgnoreCase));
    }

    StepsRun after(StepsRun others) {
        return new StepsRun(run -> selection
                .apply(run)
                .filter(step -> others.where(other -> other.host.equals(step.host) && other.index < step.index)
                        .holds(run)));
    }

    /** Holds if {@code then} does for a number that one of these steps, not refused, gives to the key. */
    Witness forSome(String key, LongFunction<Witness> then) {
        return run -> with(key, "\\d+")
                .without("errno")
                .selection
                .apply(run)
                .anyMatch(step -> then.apply(Long.parseLong(step.keys.getOrDefault(key, "")))
                        .holds(run));
    }

    private StepsRun where(Predicate<Ran> test) {
        return new StepsRun(run -> selection.apply(run).filter(test));
    }

    static List<Ran> of(Yaml file, Result result) {
        List<Ran> ran = new ArrayList<>();
        for (Yaml.Entry host : valueOf(file, "hosts").flatMap(StepsRun::entries).toList()) {
            Map<String, String> qpStates = new HashMap<>();
            stepsUnder(host.value(), result).forEach(step -> {
                Map<String, String> keys = keysOf(step.value());
                String name = lower(step.key().text());
                String qp = keys.getOrDefault(name.equals("create_qp") ? "name" : "qp", "qp");
                String before = qpStates.getOrDefault(qp, "init");
                ran.add(new Ran(host.key().text(), ran.size(), name, keys, before));
                qpStates.put(qp, keys.containsKey("errno") ? before : stateAfter(name, keys, before));
            });
        }
        return ran;
    }

    private static String stateAfter(String name, Map<String, String> keys, String before) {
        return switch (name) {
            case "create_qp" -> keys.getOrDefault("state", "init");
            case "modify_qp", "expect_qp" -> keys.getOrDefault("state", keys.getOrDefault(MAIN_KEY, before));
            case "pair" -> "rts";
            case "connect", "accept", "disconnect" -> "the connection manager's";
            default -> before;
        };
    }

    private static Stream<Yaml.Entry> stepsUnder(Yaml parent, Result result) {
        return valueOf(parent, "steps")
                .flatMap(steps -> steps.asList().stream())
                .flatMap(step -> step instanceof Yaml.Text name
                        ? Stream.of(new Yaml.Entry(name, new Yaml.Mapping(name.place(), List.of())))
                        : entries(step))
                .filter(step -> hasRun(step, result))
                .flatMap(step ->
                        lower(step.key().text()).equals("repeat") ? stepsUnder(step.value(), result) : Stream.of(step));
    }

    private static boolean hasRun(Yaml.Entry step, Result result) {
        Map<String, String> keys = keysOf(step.value());
        String transport = result.scenario().transport().toString();
        return List.of(keys.getOrDefault("only", transport).split(" ")).contains(transport)
                && Stream.of("times", "count")
                        .allMatch(key -> keys.getOrDefault(key, "1").matches("[1-9]\\d*"))
                && result.unfinished().stream()
                        .noneMatch(
                                left -> left.step().line() == step.key().place().line());
    }

    /** In lower case, with a dot between a key and one inside it, and a space between the items of a list. */
    static Map<String, String> keysOf(Yaml value) {
        if (!(value instanceof Yaml.Mapping)) {
            return Map.of(
                    MAIN_KEY,
                    value.asList().stream()
                            .map(item -> item instanceof Yaml.Text text ? lower(text.text()) : "?")
                            .collect(joining(" ")));
        }
        Map<String, String> keys = new HashMap<>();
        entries(value)
                .forEach(entry -> keysOf(entry.value())
                        .forEach((inner, text) ->
                                keys.put(lower(entry.key().text()) + (inner.isEmpty() ? "" : "." + inner), text)));
        return keys;
    }

    private static Stream<Yaml> valueOf(Yaml mapping, String key) {
        return entries(mapping)
                .filter(entry -> lower(entry.key().text()).equals(key))
                .map(Yaml.Entry::value);
    }

    private static Stream<Yaml.Entry> entries(Yaml node) {
        return node instanceof Yaml.Mapping mapping ? mapping.entries().stream() : Stream.empty();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
