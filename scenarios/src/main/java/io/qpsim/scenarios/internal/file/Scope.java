package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.Transport;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Where in a scenario something is read: its transport, its host, its turn of a loop, and its step's variables. */
record Scope(
        Transport transport,
        Symbols symbols,
        String host,
        OptionalLong replica,
        OptionalLong index,
        Variables variables) {
    static final Pattern INDEX = Pattern.compile("\\$\\{\\s*i\\s*[:}]");

    Scope(Transport transport, Symbols symbols) {
        this(transport, symbols, "", OptionalLong.empty(), OptionalLong.empty(), new Variables(null));
    }

    Scope onHost(String name, OptionalLong number) {
        return new Scope(transport, symbols, name, number, OptionalLong.empty(), variables);
    }

    boolean isIwarp() {
        return transport == Transport.IWARP;
    }

    boolean isRaw() {
        return symbols.infoOf(host).profile().isEmpty();
    }

    Scope at(long turn) {
        return new Scope(transport, symbols, host, replica, OptionalLong.of(turn), variables);
    }

    Scope with(Variables ofStep) {
        return new Scope(transport, symbols, host, replica, index, ofStep);
    }

    String expand(String text) {
        return host.isEmpty() || !text.contains("${") ? text : variables.expand(text, this);
    }
}
