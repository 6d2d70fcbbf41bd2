package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.Transport;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Where in a scenario something is read: its transport, its host, its turn of a loop, and its step's variables.
 *
 * @param copies for how many turns and replicas this reading stands, so that the limits are checked before they are
 *     read
 * @param isFirstTurn of every loop that it is in
 */
record Scope(
        Transport transport,
        Symbols symbols,
        String host,
        OptionalLong replica,
        OptionalLong index,
        Variables variables,
        double copies,
        boolean isFirstTurn) {
    static final Pattern INDEX = Pattern.compile("\\$\\{\\s*i\\s*[:}]");

    Scope(Transport transport, Symbols symbols) {
        this(transport, symbols, "", OptionalLong.empty(), OptionalLong.empty(), new Variables(null), 1, true);
    }

    Scope onHost(String name, OptionalLong number, long replicas) {
        return new Scope(
                transport,
                symbols,
                name,
                number,
                OptionalLong.empty(),
                variables,
                standsFor(number.orElse(0), replicas),
                true);
    }

    boolean isIwarp() {
        return transport == Transport.IWARP;
    }

    /** Whether the file may have been written for iWARP. */
    boolean mayMeanIwarp() {
        return isIwarp() || !symbols.namesItsTransport;
    }

    boolean mayMeanInfiniband() {
        return !isIwarp() || !symbols.namesItsTransport;
    }

    boolean isRaw() {
        return symbols.infoOf(host).profile().isEmpty();
    }

    Scope at(long turn, long turns) {
        return new Scope(
                transport,
                symbols,
                host,
                replica,
                OptionalLong.of(turn),
                variables,
                copies * standsFor(turn, turns),
                isFirstTurn && turn == 0);
    }

    /** Only the second shows which names are new each time, so it stands for all the rest. */
    private static long standsFor(long number, long of) {
        return number == 0 ? 1 : number == 1 ? of - 1 : 0;
    }

    Scope with(Variables ofStep) {
        return new Scope(transport, symbols, host, replica, index, ofStep, copies, isFirstTurn);
    }

    String expand(String text) {
        return host.isEmpty() || !text.contains("${") ? text : variables.expand(text, this);
    }
}
