package io.qpsim.scenarios.internal.format;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import java.nio.file.Path;
import java.util.List;

/** Reads a {@code link} or a {@code network} that stands in no scenario. Its outer braces may be left out. */
public final class NetworkText {
    private NetworkText() {}

    /** Throws an {@link InputError} with the column of the first mistake. */
    public static LinkSettings link(String text, Transport transport, LinkSettings defaults) {
        return LinkReader.read(new Keys(mapping("link", text), scope(transport), "link", LinkReader.FORM), defaults);
    }

    /** Throws an {@link InputError} with the column of the first mistake. */
    public static NetworkSettings network(String text, Transport transport, LinkSettings link) {
        String name = NetworkReader.NETWORK.name();
        Yaml settings = mapping(name, text);
        Yaml root = new Yaml.Mapping(
                settings.place(), List.of(new Yaml.Entry(new Yaml.Text(settings.place(), name, true), settings)));
        Keys keys = new Keys(root, scope(transport), name, Form.of(NetworkReader.NETWORK));
        return NetworkReader.read(keys, link).orElseThrow();
    }

    private static Yaml mapping(String key, String text) {
        Path source = Path.of(key);
        String whole = text.strip().startsWith("{") ? text : "{" + text + "}";
        return TextFiles.from(TextFiles.withText(source, whole), () -> YamlReader.read(source));
    }

    private static Scope scope(Transport transport) {
        return new Scope(transport, new Symbols(false, false));
    }
}
