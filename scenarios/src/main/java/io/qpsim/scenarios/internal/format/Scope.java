package io.qpsim.scenarios.internal.format;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.wire.Ipv4Address;
import java.util.Optional;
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
        double stands = standsFor(number.orElse(0), replicas);
        return new Scope(transport, symbols, name, number, OptionalLong.empty(), variables, stands, true);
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

    Ipv4Address address() {
        return symbols.infoOf(host).address();
    }

    Optional<Profile> profile() {
        return symbols.infoOf(host).profile();
    }

    boolean isRaw() {
        return profile().isEmpty();
    }

    Scope at(long turn, long turns) {
        double stands = copies * standsFor(turn, turns);
        boolean isFirst = isFirstTurn && turn == 0;
        return new Scope(transport, symbols, host, replica, OptionalLong.of(turn), variables, stands, isFirst);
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
