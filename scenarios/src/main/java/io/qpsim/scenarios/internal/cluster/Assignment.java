package io.qpsim.scenarios.internal.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.qpsim.codes.Transport;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.*;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A scenario and all that it needs, as content. On a worker a path is only a key of {@code texts}, never a file.
 *
 * @param texts the scenario, its configs with their includes, and its packet scripts
 */
public record Assignment(
        String scenario,
        Transport transport,
        String profile,
        @Nullable String config,
        boolean chaos,
        boolean strict,
        Map<String, String> texts) {
    static final int MOST_LENGTH = 128 << 20;

    private static final JsonMapper ASCII =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    /** Reads the scenario just as a worker will, and keeps every file that this opens. */
    public static Assignment of(ScenarioReader reader, Scenario scenario, Optional<Path> config, boolean chaos) {
        ConcurrentMap<String, String> texts = new ConcurrentSkipListMap<>();
        Assignment assignment = new Assignment(
                scenario.file().toAbsolutePath().toString(),
                scenario.transport(),
                reader.defaultProfile().name(),
                config.map(file -> file.toAbsolutePath().toString()).orElse(null),
                chaos,
                reader.strict(),
                texts);
        TextFiles.from(TextFiles.keptIn(texts), () -> assignment.explorer(true));
        return assignment;
    }

    static Assignment decode(String text) {
        try {
            return ASCII.readValue(text, Assignment.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In ASCII, so that it can be cut anywhere. */
    String encode() {
        try {
            String text = ASCII.writeValueAsString(this);
            if (text.length() > MOST_LENGTH) {
                throw new InputError(scenario + ": with the files that it names, this is over the limit of "
                        + (MOST_LENGTH >> 20) + " MiB for a cluster; split it");
            }
            return text;
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A step that misses its file just fails. That would pass for a find, so it ends the exploration instead. */
    LongFunction<Trial> open(boolean allowsExec) {
        AtomicReference<Path> missed = new AtomicReference<>();
        Explorer explorer = TextFiles.from(
                (file, maxBytes) -> {
                    String text = texts.get(file.toString());
                    if (text == null) {
                        missed.set(file);
                        throw notSent(file);
                    }
                    return text;
                },
                () -> explorer(allowsExec));
        return seed -> {
            Trial trial = explorer.trial(seed);
            Path file = missed.get();
            if (file != null) {
                throw notSent(file);
            }
            return trial;
        };
    }

    private Explorer explorer(boolean allowsExec) {
        Optional<Path> file = Optional.ofNullable(config).map(Path::of);
        Settings settings = file.map(Settings::load).orElse(Settings.defaults());
        ScenarioReader neverLive =
                new ScenarioReader(settings, settings.profile(profile), List.of(transport), false, strict);
        Scenario read = neverLive.read(Path.of(scenario)).get(0);
        if (!allowsExec) {
            read.refuseIfItExecs("start the worker with --allow-exec");
        }
        return new Explorer(neverLive, read, file, chaos);
    }

    private static SettingException notSent(Path file) {
        return new SettingException(
                file + ":1:1: a worker opens no file, and this one was not sent; name it without a variable");
    }
}
