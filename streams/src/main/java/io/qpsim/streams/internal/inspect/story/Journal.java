package io.qpsim.streams.internal.inspect.story;

import io.qpsim.wire.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What is kept of a connection for its story. Every finding also goes on at once, so the limits here lose none. */
public final class Journal implements Consumer<Finding> {
    private static final int MOST_ERRORS_OF_A_RULE = 100;
    private static final int MOST_OF_ANOTHER_KIND = 25;
    private static final int BYTES_PER_ENTRY = 400;
    private static final String EVENTS = "events";

    private final Totals totals;
    private final List<Story.Entry> entries = new ArrayList<>(0);
    /** Where in the entries a note with this message is. */
    private final Map<String, Integer> places = new HashMap<>();

    private final Map<String, Long> countByKind = new TreeMap<>();
    private final Unchecked.Counts unchecked = new Unchecked.Counts();

    public Journal(Totals totals) {
        this.totals = totals;
    }

    public Findings.Report on(int frame) {
        return new Findings.Report(frame, this);
    }

    public void event(int frame, String text) {
        keep(EVENTS, new Story.Event(frame, text));
    }

    public void unchecked(Unchecked.Reason reason, long count) {
        unchecked.add(reason, count);
    }

    @Override
    public void accept(Finding finding) {
        totals.finding(finding);
        Integer place = places.get(finding.message());
        if (place != null && entries.get(place) instanceof Story.Found first) {
            entries.set(place, new Story.Found(first.finding(), first.repeats() + 1));
        } else if (keep(finding.severity() + "s of " + finding.rule(), new Story.Found(finding, 0))
                && finding.severity() == Finding.Severity.NOTE) {
            places.put(finding.message(), entries.size() - 1);
        }
    }

    public long weight() {
        return (long) BYTES_PER_ENTRY * (entries.size() + countByKind.size());
    }

    /** Hands in the story of one journal, or of those of two directions. */
    public static void tell(
            List<Journal> journals,
            String transport,
            End first,
            End second,
            List<Story.Traffic> traffic,
            String ending) {
        List<Story.Entry> entries = new ArrayList<>();
        Map<String, Long> leftOut = new TreeMap<>();
        Unchecked.Counts unchecked = new Unchecked.Counts();
        for (Journal journal : journals) {
            entries.addAll(journal.entries);
            unchecked.addAll(journal.unchecked);
            journal.countByKind.forEach((kind, count) -> {
                if (count > limitOf(kind)) {
                    leftOut.merge(kind, count - limitOf(kind), Long::sum);
                }
            });
        }
        entries.sort(Comparator.comparingInt(Story.Entry::frame));
        List<Story.Traffic> used =
                traffic.stream().filter(way -> way.packets() + way.resent() > 0).toList();
        journals.get(0)
                .totals
                .story(
                        new Story(transport, first, second, entries, leftOut, used, ending, unchecked.toList()),
                        unchecked);
    }

    private boolean keep(String kind, Story.Entry entry) {
        return countByKind.merge(kind, 1L, Long::sum) <= limitOf(kind) && entries.add(entry);
    }

    private static int limitOf(String kind) {
        return kind.startsWith(Finding.Severity.ERROR.toString()) ? MOST_ERRORS_OF_A_RULE : MOST_OF_ANOTHER_KIND;
    }
}
