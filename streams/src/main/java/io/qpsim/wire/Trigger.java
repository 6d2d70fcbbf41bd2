package io.qpsim.wire;

import java.util.List;

/** Which packets a fault hits. Immutable. */
public final class Trigger {
    private final PacketPattern pattern;
    private final List<Long> nth;
    private final double chance;

    /** Hits each of the {@code nth} matches of the pattern, or of all if that is empty, with this chance. */
    public Trigger(PacketPattern pattern, List<Long> nth, double chance) {
        if (!(chance >= 0 && chance <= 1) || nth.stream().anyMatch(match -> match < 1)) {
            throw new IllegalArgumentException("nth counts from 1, and chance is 0 to 1");
        }
        this.pattern = pattern;
        this.nth = nth.stream().distinct().sorted().toList();
        this.chance = chance;
    }

    /** Hits every match. */
    public static Trigger every(PacketPattern pattern) {
        return new Trigger(pattern, List.of(), 1);
    }

    /** Hits one match, counted from 1. */
    public static Trigger nth(long match, PacketPattern pattern) {
        return new Trigger(pattern, List.of(match), 1);
    }

    /** The matches to hit, in order and counted from 1; empty for all. */
    public List<Long> nth() {
        return nth;
    }

    /** Hits each match with a probability from 0 to 1, as the seed decides. */
    public static Trigger byChance(double chance, PacketPattern pattern) {
        return new Trigger(pattern, List.of(), chance);
    }

    /** The packets that count as matches. */
    public PacketPattern pattern() {
        return pattern;
    }

    /** The probability that each of the {@link #nth()} matches is hit. */
    public double chance() {
        return chance;
    }

    @Override
    public String toString() {
        return pattern + (nth.isEmpty() ? "" : " nth " + nth) + (chance < 1 ? " chance " + chance : "");
    }
}
