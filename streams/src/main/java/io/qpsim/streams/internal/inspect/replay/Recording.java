package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.wire.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps a capture's packets while it is inspected, and then chooses the connection and the end to replay. */
public final class Recording implements Observer {
    /** How the text of a scenario begins. */
    public static final String FIRST_WORDS = "# Written by qpsim inspect --scenario";

    private static final int MOST_PACKETS = 10_000;
    /** A scenario file holds 16 MiB, and may have each byte twice, in hex. */
    private static final int MOST_BYTES = 3 << 20;

    private record Connection(Story story, List<Seen> packets) {}

    private final Observer next;
    private final List<Sighting> untold = new ArrayList<>();
    private final Set<Integer> damagedFrames = new HashSet<>();
    private final List<Connection> connections = new ArrayList<>();
    private long packets;
    private long bytes;

    /** All that is observed also goes to {@code next}. */
    public Recording(Observer next) {
        this.next = next;
    }

    @Override
    public void packet(Sighting packet) {
        next.packet(packet);
        packets++;
        bytes += packet.bytes().length();
        if (!isTooLarge()) {
            untold.add(packet);
        }
    }

    @Override
    public void finding(Finding finding) {
        next.finding(finding);
        if (!isTooLarge() && Set.of("MPA-14", "PKT-4").contains(finding.rule().id())) {
            damagedFrames.add(finding.packet());
        }
    }

    @Override
    public void story(Story story) {
        next.story(story);
        if (isTooLarge()) {
            return;
        }
        Predicate<Sighting> belongs =
                packet -> goes(packet, story.first(), story.second()) || goes(packet, story.second(), story.first());
        List<Seen> own = untold.stream()
                .filter(belongs)
                .map(packet ->
                        new Seen(packet, damagedFrames.contains(packet.stamp().frame())))
                .toList();
        untold.removeIf(belongs);
        if (!own.isEmpty() && (isIwarp(story) || (story.transport().endsWith(" RC") && isPaired(story)))) {
            connections.add(new Connection(story, own));
        }
    }

    /**
     * The text of the scenario.
     *
     * @param frame one that the end to be played by the raw host has sent, or empty for the default
     */
    public String scenario(String capture, OptionalInt frame) throws CannotReplay {
        if (isTooLarge()) {
            throw new CannotReplay("it has more than 10,000 RDMA packets or 3 MiB of them; cut out the part that"
                    + " matters with editcap -r, or one connection with tshark -Y");
        }
        Connection chosen = frame.isPresent() ? holding(frame.getAsInt()) : mostTelling();
        Story story = chosen.story;
        if (chosen.packets.stream().anyMatch(seen -> seen.sighting().decoded() instanceof Sighting.Opaque)) {
            throw new CannotReplay("the headers of some packets are cut off; capture again with no snap length");
        }
        End raw = frame.isPresent() ? senderOf(chosen, frame.getAsInt()) : defaultEnd(chosen);
        ScenarioText text = new ScenarioText(capture, raw, raw.equals(story.first()) ? story.second() : story.first());
        if (isIwarp(story)) {
            new IwarpReplay(chosen.packets, raw, text).write();
        } else {
            new IbReplay(chosen.packets, raw, text).write(story.transport().startsWith("RoCE") ? "roce" : "ib");
        }
        return text.toString();
    }

    private Connection holding(int frame) throws CannotReplay {
        return connections.stream()
                .filter(connection -> connection.packets.stream().anyMatch(seen -> seen.frame() == frame))
                .findFirst()
                .orElseThrow(
                        () -> new CannotReplay(
                                "frame " + frame
                                        + " holds no MPA frame, FPDU or RC packet of a connection whose two ends are known; choose another"));
    }

    /** The first that was ended by a refusal, or else the first with a finding, or else the longest. */
    private Connection mostTelling() throws CannotReplay {
        return connections.stream()
                .filter(connection -> refusalIn(connection).isPresent())
                .findFirst()
                .or(() -> connections.stream()
                        .filter(connection ->
                                connection.story.entries().stream().anyMatch(Story.Found.class::isInstance))
                        .findFirst())
                .or(() -> connections.stream().max(Comparator.comparingInt(connection -> connection.packets.size())))
                .orElseThrow(() -> new CannotReplay(
                        "it has no iWARP connection, and no RC connection with packets in both directions"));
    }

    /** The end that was refused, or else the one that was called, so that the simulated host refuses or recovers. */
    private static End defaultEnd(Connection connection) {
        return refusalIn(connection).map(refusal -> refusal.sighting().to()).orElse(connection.story.second());
    }

    private static Optional<Seen> refusalIn(Connection connection) {
        return connection.packets.stream()
                .filter(seen -> !(seen.sighting().decoded() instanceof Sighting.Opaque) && seen.isRefusal())
                .findFirst();
    }

    private static End senderOf(Connection connection, int frame) {
        End first = connection.story.first();
        return connection.packets.stream().anyMatch(seen -> seen.frame() == frame && seen.isFrom(first))
                ? first
                : connection.story.second();
    }

    private static boolean goes(Sighting packet, End from, End to) {
        return packet.to().equals(to)
                && (from.kind() == End.Kind.PORT
                        ? packet.from().equals(from)
                        : packet.from().address().equals(from.address()));
    }

    private static boolean isIwarp(Story story) {
        return story.first().kind() == End.Kind.PORT;
    }

    private static boolean isPaired(Story story) {
        return story.first().kind() == End.Kind.QP && story.second().kind() == End.Kind.QP;
    }

    private boolean isTooLarge() {
        return packets > MOST_PACKETS || bytes > MOST_BYTES;
    }
}
