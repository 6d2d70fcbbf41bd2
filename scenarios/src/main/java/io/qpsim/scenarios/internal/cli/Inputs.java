package io.qpsim.scenarios.internal.cli;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags that say how scenarios are read, for every command that runs them. */
final class Inputs {

    @CommandLine.Option(
            names = "--transport",
            paramLabel = "NAME",
            split = ",",
            description = "Run on this transport in place of each file's: iwarp, roce or ib.")
    private List<Transport> transports = new ArrayList<>();

    @CommandLine.Option(
            names = "--profile",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = ProfileNames.class,
            description =
                    "The profile of hosts that name none: ${COMPLETION-CANDIDATES}, or one from --config. Only run takes several.")
    private List<String> profiles = new ArrayList<>();

    @CommandLine.Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Read settings and profiles from a HOCON file, or with -, from standard input.")
    private @Nullable Path config;

    @CommandLine.Option(
            names = "--strict",
            description = "Fail a run that has a finding, such as a buffer that changed while it was in use.")
    private boolean strict;

    private final ConcurrentMap<String, String> texts = new ConcurrentHashMap<>();

    /** Runs a command that reads each file only once: a file may be a pipe, or be edited meanwhile. */
    int readingOnce(ScenarioSource source, Supplier<Integer> command) {
        long dashes = Stream.concat(source.paths().stream(), config().stream())
                .filter(StandardStreams.DASH::equals)
                .count();
        if (dashes > 1) {
            throw new InputError("qpsim: - is given twice, but standard input holds one file; name the other");
        }
        Supplier<Integer> once = () -> TextFiles.from(TextFiles.keptIn(texts), command);
        return dashes == 0 ? once.get() : TextFiles.from(TextFiles.withStream(StandardStreams.DASH, System.in), once);
    }

    /** All that has been read so far: scenarios, settings, includes and packet scripts. */
    List<Path> files() {
        return texts.keySet().stream().map(Path::of).toList();
    }

    Optional<Path> config() {
        return Optional.ofNullable(config);
    }

    /** One for each profile. */
    List<ScenarioReader> readers() {
        Settings settings = config().map(Settings::load).orElse(Settings.defaults());
        return profiles.isEmpty()
                ? List.of(reader(settings, settings.defaultProfile()))
                : profiles.stream()
                        .map(name -> flag("--profile", () -> settings.profile(name)))
                        .distinct()
                        .map(profile -> reader(settings, profile))
                        .toList();
    }

    /** Empty if the flag was not given. */
    Optional<String> profileOf(ScenarioReader reader) {
        return profiles.isEmpty()
                ? Optional.empty()
                : Optional.of(reader.defaultProfile().name());
    }

    private ScenarioReader reader(Settings settings, Profile defaultProfile) {
        for (Transport transport : transports) {
            if (!defaultProfile.supports(transport)) {
                throw new InputError(
                        "--profile: the profile " + defaultProfile.name() + " does not fit the transport " + transport);
            }
        }
        return new ScenarioReader(settings, defaultProfile, transports, false, strict);
    }

    static <T> T flag(String name, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (SettingException e) {
            throw new InputError(name + ": " + e.getMessage());
        }
    }

    static final class ProfileNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Settings.defaults().profileNames().iterator();
        }
    }
}
