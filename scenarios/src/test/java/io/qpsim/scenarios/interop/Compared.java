package io.qpsim.scenarios.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A scenario with the hosts {@code server} and {@code client}, of which Linux plays one and a live qpsim the other, if there is one. */
record Compared(Path file, String onLinux) {
    private static final String SERVER = "server";
    private static final String CLIENT = "client";
    private static final String PASSED = "every step passed";
    private static final ObjectMapper JSON = new ObjectMapper();

    static List<Path> files(String driver) throws IOException {
        try (Stream<Path> files = Files.list(LinuxPeer.SCENARIOS.resolve("compared/" + driver))) {
            return files.sorted().toList();
        }
    }

    /** Linux plays, in turn, each host that has the driver's profile. */
    static Stream<Compared> everyWay(String driver) throws IOException {
        List<Compared> ways = new ArrayList<>();
        for (Path file : files(driver)) {
            read(file)
                    .get("hosts")
                    .propertyStream()
                    .filter(host -> host.getValue().path("profile").asText().equals(driver))
                    .forEach(host -> ways.add(new Compared(file, host.getKey())));
        }
        return ways.stream();
    }

    /** Both hosts' steps must pass, and so must the file's patterns, which see Linux's packets. */
    void run(LinuxPeer linux, String ready, Path folder) throws IOException, InterruptedException {
        String ours = onLinux.equals(SERVER) ? CLIENT : SERVER;
        JsonNode whole = read(file);
        JsonNode theirs =
                withAddressOf(ours, "192.0.2.1", whole.withObject("/hosts").remove(onLinux));
        String command = Stream.of("steps", "after_reboot")
                .flatMap(list -> theirs.path(list).valueStream())
                .map(step -> "'" + words(step) + "'")
                .collect(Collectors.joining(" ", "steps ", ""));
        if (whole.get("hosts").isEmpty()) {
            assertThat(linux.require("guest", command)).contains(PASSED);
            return;
        }
        whole.withObject("/hosts/" + ours).put("address", "192.0.2.1");
        String scenario = Files.writeString(
                        folder.resolve(file.getFileName()),
                        withAddressOf(onLinux, "192.0.2.2", whole).toPrettyString())
                .toString();
        assertThat(onLinux.equals(SERVER) ? linux.call(command, scenario) : linux.serve(ready, command, scenario))
                .contains(PASSED);
    }

    @Override
    public String toString() {
        return file.getFileName() + ", with Linux as the " + onLinux;
    }

    private static JsonNode read(Path file) throws IOException {
        return JSON.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file)));
    }

    private static JsonNode withAddressOf(String host, String address, JsonNode tree) throws IOException {
        return JSON.readTree(tree.toString().replace('"' + host + '"', '"' + address + '"'));
    }

    /** A step as {@code linux-peer/steps.c} takes it. */
    private static String words(JsonNode step) {
        if (step.isTextual()) {
            return step.asText();
        }
        String name = step.fieldNames().next();
        return name + pairs(step.get(name).isObject() ? "" : "it", step.get(name));
    }

    private static String pairs(String key, JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(entry -> pairs((key.isEmpty() ? "" : key + ".") + entry.getKey(), entry.getValue()))
                    .collect(Collectors.joining());
        }
        Stream<JsonNode> items = value.isArray() ? value.valueStream() : Stream.of(value);
        return items.map(JsonNode::asText).collect(Collectors.joining(",", " " + key + "=", ""));
    }
}
