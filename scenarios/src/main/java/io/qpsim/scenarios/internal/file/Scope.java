package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.Transport;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Where in a scenario something is read: its transport, its host, and the values of {@code ${replica}} and {@code ${i}}. */
record Scope(Transport transport, Symbols symbols, String host, OptionalLong replica, OptionalLong index) {
    static final String INDEX = "${i}";
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w*)}");

    Scope(Transport transport, Symbols symbols) {
        this(transport, symbols, "", OptionalLong.empty(), OptionalLong.empty());
    }

    Scope onHost(String name, OptionalLong number) {
        return new Scope(transport, symbols, name, number, OptionalLong.empty());
    }

    boolean isIwarp() {
        return transport == Transport.IWARP;
    }

    boolean isRaw() {
        return symbols.infoOf(host).profile().isEmpty();
    }

    Scope at(long turn) {
        return new Scope(transport, symbols, host, replica, OptionalLong.of(turn));
    }

    String expand(String text) {
        return host.isEmpty() || !text.contains("${")
                ? text
                : VARIABLE.matcher(text).replaceAll(variable -> Long.toString(valueOf(variable.group(1))));
    }

    private long valueOf(String variable) {
        return switch (variable) {
            case "i" -> index.orElseThrow(() -> new SettingException("${i} has a value only in the steps of a repeat"));
            case "replica" ->
                replica.orElseThrow(() -> new SettingException("${replica} has a value only on a host with replicas"));
            default ->
                throw new SettingException("unknown variable " + Vocabulary.quote(variable)
                        + Vocabulary.hint(variable, List.of("i", "replica")));
        };
    }
}
