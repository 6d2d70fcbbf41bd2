package io.qpsim.scenarios.internal.format;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.steps.ExecStep;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code exec}. */
public final class ExecReader {
    private static final Key<String> COMMAND = Values.TEXT
            .key(
                    "command",
                    "A list of words, or a text that is split at spaces with quotes honoured. No shell reads it.")
            .list()
            .required();
    private static final Key<String> DIR = Values.TEXT.key("dir", "The working directory (the scenario's folder).");
    private static final Key<String> ENV =
            Key.of("env", "Variables to add to the environment.", new Shape.MapOf(Form.of(), "", Values.TEXT.shape()));
    private static final String NONZERO = "nonzero";
    private static final Key<Object> EXIT = Values.number(0, 255)
            .<Object>map(Long::intValue)
            .or(NONZERO, NONZERO)
            .key("exit", "The status that it must end with (0). After a signal it is 128 and the signal's number.")
            .anyOf();
    private static final Key<String> OUTPUT = Values.TEXT
            .key("output", "Text that its standard output and error must hold.")
            .list();
    private static final Key<Boolean> WAIT =
            Values.FLAG.key("wait", "With false, the next step follows at once, and tear-down stops the program.");
    private static final Pattern PIECE = Pattern.compile(
            "\\G(?:(\\h++|\\v++)|'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(.)|([^\\h\\v'\"\\\\]++))",
            Pattern.DOTALL);

    private ExecReader() {}

    static StepKind kind() {
        return StepKind.expectation(
                        "exec",
                        "Run an unmodified program of libibverbs and librdmacm on this host, and wait for its end.")
                .reads(Form.of(COMMAND, DIR, ENV, EXIT, OUTPUT, WAIT), ExecReader::read)
                .withShorthand(COMMAND);
    }

    /** Splits at spaces, with quotes and backslashes as a POSIX shell has them. Nothing is expanded. */
    public static List<String> words(String text) {
        List<StringBuilder> words = new ArrayList<>();
        boolean inWord = false;
        int end = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); end = piece.end()) {
            if (piece.group(1) == null && !inWord) {
                words.add(new StringBuilder());
            }
            inWord = piece.group(1) == null;
            if (inWord) {
                words.get(words.size() - 1)
                        .append(
                                piece.group(3) != null
                                        ? piece.group(3).replaceAll("\\\\([\"\\\\$`])", "$1")
                                        : Stream.of(2, 4, 5)
                                                .map(piece::group)
                                                .filter(Objects::nonNull)
                                                .collect(joining()));
            }
        }
        if (end < text.length()) {
            throw new SettingException(
                    "a quote is not closed, or a backslash has nothing after it, in " + Vocabulary.quote(text));
        }
        if (words.isEmpty()) {
            throw new SettingException("the command is empty; name a program");
        }
        return words.stream().map(String::valueOf).toList();
    }

    /** The text of a step that stands for this one, in which nothing is a variable. */
    public static String escape(String text) {
        return text.replace("${", "${$}{");
    }

    private static Step read(Keys keys) {
        if (keys.symbols.live) {
            throw keys.error(
                    "a live run cannot run programs; start the program on its real RDMA stack, or leave out --live");
        }
        if (keys.has(CommonKeys.WITHIN) && !keys.getOr(WAIT, true)) {
            throw keys.error(CommonKeys.WITHIN, "a step with wait: false has no end to wait for");
        }
        List<String> words =
                keys.node(COMMAND) instanceof Yaml.Sequence ? keys.each(COMMAND) : keys.get(COMMAND, ExecReader::words);
        Command command;
        try {
            Path file = keys.node(COMMAND).place().file();
            command = Command.of(words.toArray(String[]::new)).in(file.resolveSibling(keys.getOr(DIR, "")));
            for (Yaml.Entry variable : keys.has(ENV) ? keys.node(ENV).asEntries("env") : List.<Yaml.Entry>of()) {
                command = command.with(
                        variable.key().text(),
                        variable.value().isNothing() ? "" : keys.parse("env", variable.value(), value -> value));
            }
        } catch (IllegalArgumentException e) {
            throw keys.error("exec: " + e.getMessage());
        }
        if (keys.each(OUTPUT).contains("")) {
            throw keys.error(OUTPUT, "an empty text is in any output; give one, or leave the key out");
        }
        keys.symbols.onCommand(keys.node(COMMAND).place(), command);
        List<Object> allowed = keys.has(EXIT) ? keys.anyOf(EXIT) : List.of(0);
        return new ExecStep(
                keys.getOr(WAIT, true) ? command : command.asDaemon(),
                new ExecStep.ExitStatuses(
                        allowed.stream()
                                .filter(Integer.class::isInstance)
                                .map(Integer.class::cast)
                                .toList(),
                        allowed.contains(NONZERO),
                        allowed.isEmpty()),
                keys.each(OUTPUT),
                keys.line());
    }
}
