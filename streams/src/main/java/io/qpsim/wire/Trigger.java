package io.qpsim.wire;

import java.util.List;

/**
 * Which packets a fault hits.
 *
 * @param nth the matches to hit, counted from 1; empty for all
 * @param chance the probability that each of those is hit
 */
public record Trigger(PacketPattern pattern, List<Long> nth, double chance) {
    public Trigger {
        nth = nth.stream().distinct().sorted().toList();
        if (!(chance >= 0 && chance <= 1) || (!nth.isEmpty() && nth.get(0) < 1)) {
            throw new IllegalArgumentException("nth counts from 1, and chance is 0 to 1");
        }
    }

    public static Trigger every(PacketPattern pattern) {
        return new Trigger(pattern, List.of(), 1);
    }

    public static Trigger nth(long match, PacketPattern pattern) {
        return new Trigger(pattern, List.of(match), 1);
    }

    public static Trigger byChance(double chance, PacketPattern pattern) {
        return new Trigger(pattern, List.of(), chance);
    }

    @Override
    public String toString() {
        return pattern + (nth.isEmpty() ? "" : " nth " + nth) + (chance < 1 ? " chance " + chance : "");
    }
}
