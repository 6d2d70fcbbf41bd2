package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.schema.JsonSchema;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim schema}. */
@CommandLine.Command(
        name = "schema",
        description = "Print the JSON Schema with which editors complete and check scenario files.",
        footerHeading = "%nExample:%n",
        footer = {
            "  qpsim schema > qpsim.schema.json",
            "Then start each scenario in that folder with this line:",
            "  # yaml-language-server: $schema=qpsim.schema.json"
        })
final class SchemaCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Override
    public Integer call() throws JsonProcessingException {
        String json = new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(JsonSchema.of(ScenarioReader.FORM));
        requireNonNull(spec).commandLine().getOut().println(json);
        return Main.PASSED;
    }
}
