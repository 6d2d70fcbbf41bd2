package io.qpsim.config.internal;

import io.qpsim.codes.Rule;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The families of rules, and their members. */
public final class Rules {
    private Rules() {}

    /** A rule of MPA (RFC 5044). */
    public static Rule mpa(int number) {
        return new Rule("MPA-" + number);
    }

    /** A rule of MPA revision 2 (RFC 6581). */
    public static Rule mpa2(int number) {
        return new Rule("MPA2-" + number);
    }

    /** A rule of DDP (RFC 5041). */
    public static Rule ddp(int number) {
        return new Rule("DDP-" + number);
    }

    /** A rule of RDMAP (RFC 5040). */
    public static Rule rdmap(int number) {
        return new Rule("RDMAP-" + number);
    }

    /** A rule of iWARP's atomics and immediate data (RFC 7306). */
    public static Rule ext(int number) {
        return new Rule("EXT-" + number);
    }

    /** A rule of InfiniBand's packets. */
    public static Rule pkt(int number) {
        return new Rule("PKT-" + number);
    }

    /** A rule of InfiniBand's requester. */
    public static Rule req(int number) {
        return new Rule("REQ-" + number);
    }

    /** A rule of InfiniBand's responder. */
    public static Rule rsp(int number) {
        return new Rule("RSP-" + number);
    }

    /** A rule of InfiniBand's unreliable services. */
    public static Rule unr(int number) {
        return new Rule("UNR-" + number);
    }

    /** A rule of InfiniBand's QP states. */
    public static Rule qp(int number) {
        return new Rule("QP-" + number);
    }

    /** A rule of XRC. */
    public static Rule xrc(int number) {
        return new Rule("XRC-" + number);
    }

    /** A rule of InfiniBand's connection manager. */
    public static Rule cm(int number) {
        return new Rule("CM-" + number);
    }

    /** The rules of InfiniBand's transport and connection manager. */
    public static List<Rule> infiniband() {
        return Stream.of(
                        upTo("PKT-", 6),
                        upTo("REQ-", 14),
                        upTo("RSP-", 12),
                        upTo("UNR-", 4),
                        upTo("QP-", 5),
                        upTo("SRQ-", 2),
                        upTo("XRC-", 4),
                        upTo("CM-", 5))
                .flatMap(rules -> rules)
                .toList();
    }

    /** What verbs and rdma_cm calls give. */
    public static List<Rule> verbs() {
        return upTo("VB-", 67).toList();
    }

    /** The rules of MPA, DDP, RDMAP and their extensions. */
    public static List<Rule> iwarp() {
        return Stream.of(upTo("MPA-", 25), upTo("MPA2-", 13), upTo("DDP-", 19), upTo("RDMAP-", 17), upTo("EXT-", 8))
                .flatMap(rules -> rules)
                .toList();
    }

    /** The races of the Chelsio connection manager. */
    public static List<Rule> races() {
        return Stream.of(upTo("F", 8), upTo("G", 3), upTo("L", 7))
                .flatMap(rules -> rules)
                .toList();
    }

    /** Every id that a scenario may say that it covers. */
    public static List<Rule> all() {
        return Stream.of(iwarp(), races(), verbs(), infiniband())
                .flatMap(List::stream)
                .toList();
    }

    private static Stream<Rule> upTo(String family, int last) {
        return IntStream.rangeClosed(1, last).mapToObj(number -> new Rule(family + number));
    }
}
