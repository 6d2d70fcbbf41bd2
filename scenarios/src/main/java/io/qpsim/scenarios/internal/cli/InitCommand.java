package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.run.FailureText;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim init}. */
@CommandLine.Command(
        name = "init",
        description = {"Write a commented scenario to start from.", "It never overwrites a file."},
        footerHeading = "%nExamples:%n",
        footer = {"  qpsim init && qpsim run scenario.yaml", "  qpsim init tests/reconnect.yaml"})
final class InitCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "The new file (default: scenario.yaml), or - for standard output.")
    private Path file = Path.of("scenario.yaml");

    @Override
    public Integer call() {
        if (file.equals(StandardStreams.DASH)) {
            new Outputs(requireNonNull(spec).commandLine()).write(file, stream -> {
                try (InputStream starter = starter()) {
                    starter.transferTo(stream);
                }
            });
            return Main.PASSED;
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw taken();
        }
        OutputFile.checkAll(List.of(file), List.of());
        // The copy creates the file exclusively, so one that has appeared since the check is safe too.
        try (InputStream starter = starter()) {
            Files.copy(starter, file);
        } catch (FileAlreadyExistsException e) {
            throw taken();
        } catch (IOException e) {
            throw new InputError(file + ": cannot write the file: " + e.getMessage());
        }
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        out.println(TextReport.printable(
                "Wrote " + file + ". Try it with: " + FailureText.command(Stream.of(file.toString()))));
        out.println("Its first lines say how to have your editor check it.");
        return Main.PASSED;
    }

    private static InputStream starter() {
        return requireNonNull(InitCommand.class.getResourceAsStream("starter.yaml"));
    }

    private InputError taken() {
        return new InputError(file
                + (Files.isDirectory(file) ? ": this is a folder" : ": this file exists, and init never overwrites")
                + "; name a new file, as in 'qpsim init other.yaml'");
    }
}
