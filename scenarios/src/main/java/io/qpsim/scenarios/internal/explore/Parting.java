package io.qpsim.scenarios.internal.explore;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.verbs.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Finds where two runs of one seed part, as they do if a program reads something that the seed does not fix. */
final class Parting {
    private static final int MOST_EVENTS_KEPT = 100_000;

    /** Plays the seed once. Its argument is given the simulation before anything happens. */
    interface Play extends Function<Consumer<Simulation>, Result> {}

    /** The hash covers the bytes of a packet, which its words do not show. */
    private record Mark(String event, String hash) {}

    private record Recording(List<Mark> marks, Result result) {
        static Recording of(Play play) {
            List<Mark> marks = new ArrayList<>();
            return new Recording(
                    marks,
                    play.apply(simulation -> simulation.observe(event -> {
                        if (marks.size() < MOST_EVENTS_KEPT) {
                            marks.add(new Mark(event.toString(), simulation.traceHash()));
                        }
                    })));
        }

        List<String> output() {
            return result.programs().stream()
                    .flatMap(program ->
                            program.output().lines().map(line -> program.host() + " prints " + Vocabulary.quote(line)))
                    .toList();
        }
    }

    private Parting() {}

    /** Empty if the runs are the same. */
    static Optional<String> find(long seed, Play play) {
        Recording first = Recording.of(play);
        Recording second = Recording.of(play);
        return firstDifference(first.marks, second.marks, Mark::event)
                .or(() -> firstDifference(first.output(), second.output(), line -> line))
                .or(() -> Optional.of("they part after " + MOST_EVENTS_KEPT + " events")
                        .filter(any -> !first.result.traceHash().equals(second.result.traceHash())))
                .map(where -> "seed " + seed
                        + " does not replay, so a program reads something that qpsim does not control: " + where);
    }

    private static <T> Optional<String> firstDifference(List<T> first, List<T> second, Function<T, String> words) {
        int at = 0;
        while (at < first.size() && at < second.size() && first.get(at).equals(second.get(at))) {
            at++;
        }
        if (at == first.size() && at == second.size()) {
            return Optional.empty();
        }
        String one = at < first.size() ? words.apply(first.get(at)) : "nothing more";
        String other = at < second.size() ? words.apply(second.get(at)) : "nothing more";
        return Optional.of(
                one.equals(other)
                        ? "the runs part in the bytes or the cause of " + one
                        : "the runs part where one has " + one + ", and the other " + other);
    }
}
