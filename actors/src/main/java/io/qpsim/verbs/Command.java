package io.qpsim.verbs;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A program to {@link Host#exec run}, with its arguments. No shell reads it. Immutable. */
public final class Command {
    private final List<String> words;
    // Only the methods that make a copy set these.
    private Path directory = Path.of("");
    private Map<String, String> variables = Map.of();
    private Consumer<String> onOutput = text -> {};
    private boolean daemon;
    private boolean readsInput;

    private Command(List<String> words) {
        this.words = words;
    }

    /** The first word names the program: with a slash it is a path from the directory, and otherwise it is on PATH. */
    public static Command of(String... words) {
        if (words.length == 0 || words[0].isEmpty()) {
            throw new IllegalArgumentException("a command needs the name of a program");
        }
        if (Stream.of(words).anyMatch(word -> word.contains("\0"))) {
            throw new IllegalArgumentException("a command cannot hold a NUL character");
        }
        return new Command(List.of(words));
    }

    /** The working directory. The default is this process's. */
    public Command in(Path folder) {
        return copy(command -> command.directory = folder);
    }

    /** Adds a variable to the environment, which is otherwise this process's. */
    public Command with(String name, String value) {
        if (!name.matches("[^=\0]+") || value.contains("\0")) {
            throw new IllegalArgumentException("a variable needs a name without '=', and cannot hold a NUL character");
        }
        Map<String, String> more = new TreeMap<>(variables);
        more.put(name, value);
        return copy(command -> command.variables = Collections.unmodifiableMap(more));
    }

    /** Shows its standard output and error as they come, in pieces that need not be lines. */
    public Command onOutput(Consumer<String> reader) {
        return copy(command -> command.onOutput = reader);
    }

    /** For a server that never ends. Nothing waits for it, and tear-down stops it. */
    public Command asDaemon() {
        return copy(command -> command.daemon = true);
    }

    /** Gives it this process's standard input, as a debugger needs. Otherwise its input is empty. */
    public Command withStandardInput() {
        return copy(command -> command.readsInput = true);
    }

    /** The program and its arguments. */
    public List<String> words() {
        return words;
    }

    /** See {@link #in}. */
    public Path directory() {
        return directory;
    }

    /** See {@link #with}. */
    public Map<String, String> variables() {
        return variables;
    }

    /** See {@link #onOutput}. */
    public Consumer<String> outputReader() {
        return onOutput;
    }

    /** See {@link #asDaemon}. */
    public boolean isDaemon() {
        return daemon;
    }

    /** See {@link #withStandardInput}. */
    public boolean hasStandardInput() {
        return readsInput;
    }

    /** Quoted as for a POSIX shell. */
    @Override
    public String toString() {
        return words.stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    private Command copy(Consumer<Command> change) {
        Command copy = new Command(words);
        copy.directory = directory;
        copy.variables = variables;
        copy.onOutput = onOutput;
        copy.daemon = daemon;
        copy.readsInput = readsInput;
        change.accept(copy);
        return copy;
    }
}
