package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static java.util.Objects.requireNonNull;

import io.qpsim.codes.Errno;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.run.WrittenStep;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.steps.FlowStep;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads lists of steps. */
final class StepReader {
    private static final Set<Errno> SUCCESS = EnumSet.of(Errno.SUCCESS);
    private static final Form BESIDE = Form.of(ONLY);
    private static final Vocabulary<StepKind> KINDS = Vocabulary.of("step", kinds(), StepKind::name);

    private StepReader() {}

    static Shape shape() {
        return new Shape.Choice(kinds().stream().map(StepKind::key).toList(), ONLY);
    }

    private static List<StepKind> kinds() {
        return Stream.of(
                        ResourceReader.kinds(),
                        MemoryReader.kinds(),
                        List.of(ModifyReader.kind(), PairReader.kind(), PlayReader.kind(), ExecReader.kind()),
                        ConnectionReader.kinds(),
                        WorkReader.kinds(),
                        CompletionReader.kinds(),
                        ChannelReader.kinds(),
                        StateReader.kinds(),
                        FlowReader.kinds(),
                        SideChannelReader.kinds(),
                        RawReader.kinds())
                .flatMap(List::stream)
                .toList();
    }

    static Step read(List<Yaml> nodes, Scope scope) {
        return new FlowStep.InOrder(
                nodes.stream().flatMap(node -> step(node, scope).stream()).toList());
    }

    /**
     * A word, with its value if it has one: a step or a fault. {@code only} may stand beside the word as well as under
     * it.
     */
    static Optional<Yaml.Entry> named(Yaml node, Scope scope, String what) {
        if (node instanceof Yaml.Text word && !node.isNothing()) {
            return Optional.of(new Yaml.Entry(word, new Yaml.Text(word.place(), "", true)));
        }
        Map<Boolean, List<Yaml.Entry>> isOnly = node.asEntries("a " + what).stream()
                .collect(Collectors.partitioningBy(entry -> entry.name().equals(ONLY.name())));
        List<Yaml.Entry> words = requireNonNull(isOnly.get(false));
        if (words.isEmpty()) {
            throw node.error("this " + what + " is empty; name it, or remove it");
        }
        if (words.size() > 1) {
            throw words.get(1)
                    .key()
                    .error("a " + what + " has one name, but "
                            + Vocabulary.quote(words.get(1).key().text()) + " stands beside "
                            + Vocabulary.quote(words.get(0).key().text())
                            + "; indent it further, or start it with '- '");
        }
        Keys beside = new Keys(new Yaml.Mapping(node.place(), requireNonNull(isOnly.get(true))), scope, what, BESIDE);
        return beside.applies() ? Optional.of(words.get(0)) : Optional.empty();
    }

    static <T> T lookUp(Vocabulary<T> vocabulary, Yaml.Text word) {
        try {
            return vocabulary.parse(word.text());
        } catch (SettingException e) {
            throw word.error(
                    word.text().contains(":")
                            ? Vocabulary.quote(word.text()) + " needs a space after its colon"
                            : String.valueOf(e.getMessage()));
        }
    }

    private static Optional<Step> step(Yaml node, Scope scope) {
        Symbols symbols = scope.symbols();
        long before = symbols.declared();
        Optional<Step> step = ifItApplies(node, scope);
        symbols.countStep(node.place(), scope, symbols.declared() > before && !Outline.holdsSteps(node));
        if (step.isEmpty()) {
            Outline.expectationsIn(node)
                    .forEach(line -> symbols.leaveOut(scope, line, Words.onlyLeavesOut(scope.transport())));
        }
        return step;
    }

    private static Optional<Step> ifItApplies(Yaml node, Scope scope) {
        return named(node, scope, "step").flatMap(entry -> {
            StepKind kind = lookUp(KINDS, entry.key());

            Place place = entry.key().place();
            List<Yaml.Entry> entries = kind.form()
                    .shorthand()
                    .map(key -> entry.value().orUnder(key.name()))
                    .orElse(entry.value())
                    .asEntries(kind.name());
            Function<Variables, Keys> keysWith = variables ->
                    new Keys(new Yaml.Mapping(place, entries), scope.with(variables), kind.name(), kind.form());
            Variables variables = new Variables(null);
            Keys keys = keysWith.apply(variables);
            if (!keys.applies()) {
                return Optional.empty();
            }
            boolean expects = !Outline.holdsSteps(node)
                    && Outline.expectationsIn(node).findAny().isPresent();
            Step step = written(kind, keys, place, expects);
            if (!variables.areIncomplete()) {
                return Optional.of(step);
            }
            Step reread = new FlowStep.Deferred(step, player -> {
                try {
                    return written(kind, keysWith.apply(new Variables(player)), place, expects);
                } catch (InputError e) {
                    throw new StepFailure(kind.name() + " cannot use the values that it was given: " + e.getMessage());
                }
            });
            List<Ref<?>> needs = List.copyOf(variables.needs());
            return Optional.of(
                    new WrittenStep(kind.name(), place.line(), expects, reread, needs, Optional.empty(), SUCCESS));
        });
    }

    private static Step written(StepKind kind, Keys keys, Place place, boolean expects) {
        boolean raw = keys.scope.isRaw();
        if (kind.hosts() == (raw ? StepKind.Hosts.VERBS : StepKind.Hosts.RAW)) {
            throw place.error(
                    raw
                            ? "a raw host has no verbs, so it cannot " + kind.name() + "; use emit and expect_packet"
                            : kind.name() + " is a step of raw hosts; give the host raw: true");
        }
        Step body = kind.reader().apply(keys);
        if (expects && keys.count() == 0) {
            throw keys.error(
                    CommonKeys.COUNT, "0 of them would check nothing; to say that none comes, use expect_quiet");
        }
        boolean expectsAFault = body instanceof FlowStep.Inject inject
                && inject.fault().filter(fault -> fault.mustFire()).isPresent();
        List<Errno> errnos = keys.anyOf(ERRNO);
        return new WrittenStep(
                kind.name(),
                place.line(),
                expects || expectsAFault,
                body,
                List.copyOf(keys.needs),
                keys.optional(WITHIN),
                !keys.has(ERRNO) ? SUCCESS : errnos.isEmpty() ? EnumSet.allOf(Errno.class) : EnumSet.copyOf(errnos));
    }
}
