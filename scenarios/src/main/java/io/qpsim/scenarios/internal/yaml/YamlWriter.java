package io.qpsim.scenarios.internal.yaml;

import java.io.StringWriter;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Writes a tree so that {@link YamlReader} gives it back. */
public final class YamlWriter {
    private YamlWriter() {}

    public static String write(Yaml root) {
        final class Text extends StringWriter implements StreamDataWriter {}
        Text text = new Text();
        // In this schema every scalar is a text, as in our tree, so none needs quotes to stay one.
        new Dump(DumpSettings.builder()
                        .setSchema(new FailsafeSchema())
                        .setWidth(120)
                        .setIndentWithIndicator(true)
                        .setIndicatorIndent(2)
                        .build())
                .dumpNode(nodeOf(root), text);
        return text.toString();
    }

    private static Node nodeOf(Yaml yaml) {
        if (yaml instanceof Yaml.Mapping mapping) {
            return new MappingNode(
                    Tag.MAP,
                    mapping.entries().stream()
                            .map(entry -> new NodeTuple(nodeOf(entry.key()), nodeOf(entry.value())))
                            .toList(),
                    (mapping.entries().size() != 1
                                    && mapping.entries().stream().allMatch(entry -> isFlat(entry.value())))
                            ? FlowStyle.FLOW
                            : FlowStyle.BLOCK);
        }
        if (yaml instanceof Yaml.Text text) {
            return new ScalarNode(
                    Tag.STR,
                    text.isNothing() ? "~" : text.text(),
                    text.plain() ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
        }
        return new SequenceNode(
                Tag.SEQ,
                yaml.asList().stream().map(YamlWriter::nodeOf).toList(),
                isFlat(yaml) ? FlowStyle.FLOW : FlowStyle.BLOCK);
    }

    private static boolean isFlat(Yaml yaml) {
        return yaml.asList().stream().allMatch(Yaml.Text.class::isInstance);
    }
}
