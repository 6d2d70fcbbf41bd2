package io.qpsim.scenarios.internal.testing;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The properties that keep tests to one seed, transport or profile. */
public record Selection(Optional<Long> seed, Optional<Transport> transport, Optional<String> profile) {
    public static final String SEED = "qpsim.seed";
    public static final String TRANSPORT = "qpsim.transport";
    public static final String PROFILE = "qpsim.profile";

    private static final String ALLOW_EXEC = "qpsim.allowExec";

    /** Throws an {@link InputError} if it runs programs, and no property allows that. */
    public static void refuseUnlessAllowed(Scenario scenario) {
        if (!Boolean.getBoolean(ALLOW_EXEC)) {
            scenario.refuseIfItExecs("add -D" + ALLOW_EXEC + "=true");
        }
    }

    public static Selection ofSystem() {
        return of(name -> Optional.ofNullable(System.getProperty(name)));
    }

    static Selection of(Function<String, Optional<String>> properties) {
        return new Selection(
                read(properties, SEED, Units::bits),
                read(properties, TRANSPORT, Vocabulary.of("transport", Transport.values())::parse),
                read(
                        properties,
                        PROFILE,
                        name -> Settings.defaults().profile(name).name()));
    }

    public boolean takes(Transport other) {
        return transport.orElse(other) == other;
    }

    boolean takes(Profile other) {
        return profile.map(other.name()::equals).orElse(true);
    }

    /** For a test that has nothing left to run on. */
    public String whyNot() {
        return Stream.concat(
                        transport.stream().map(name -> "-D" + TRANSPORT + "=" + name),
                        profile.stream().map(name -> "-D" + PROFILE + "=" + name))
                .collect(joining(" ", "it does not run with ", ""));
    }

    private static <T> Optional<T> read(
            Function<String, Optional<String>> properties, String name, Function<String, T> parser) {
        try {
            return properties.apply(name).map(parser);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }
}
