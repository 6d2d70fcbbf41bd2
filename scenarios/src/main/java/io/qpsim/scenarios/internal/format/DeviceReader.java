package io.qpsim.scenarios.internal.format;

import static java.util.stream.Collectors.joining;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads a host's {@code device}: its changes to a profile. */
final class DeviceReader {
    static final Key<String> DEVICE = Key.of(
            "device",
            "Changes to the profile, such as {mpa: {markers: true}}.",
            new Shape.Lazy(() -> shapeOf(((DeviceProfile) Settings.defaults().profile("standard")).source())));

    private DeviceReader() {}

    /**
     * Every profile extends the standard one, which therefore has every setting. A path such as mpa.crc is a key too.
     */
    private static Shape shapeOf(ConfigValue setting) {
        if (setting instanceof ConfigObject section && !section.isEmpty()) {
            Form known = Form.of(new TreeMap<>(section)
                    .entrySet().stream()
                            .map(entry -> Key.of(entry.getKey(), "", shapeOf(entry.getValue())))
                            .toList());
            return new Shape.MapOf(known, "\\.", new Shape.Anything());
        }
        return setting.unwrapped() instanceof Boolean ? new Shape.ListOf(Values.FLAG.shape()) : new Shape.Anything();
    }

    static Profile apply(Keys keys, Profile profile) {
        if (!keys.has(DEVICE)) {
            return profile;
        }
        Map<String, String> overrides = new LinkedHashMap<>();
        Map<String, Place> places = new LinkedHashMap<>();
        flatten(keys, "", keys.node(DEVICE), overrides, places);
        try {
            return profile.with(overrides);
        } catch (SettingException e) {
            String message = String.valueOf(e.getMessage());
            throw places.getOrDefault(
                            message.replaceFirst("(?s):.*", ""),
                            keys.node(DEVICE).place())
                    .error("device." + message);
        }
    }

    private static void flatten(
            Keys keys, String prefix, Yaml node, Map<String, String> overrides, Map<String, Place> places) {
        for (Yaml.Entry entry : node.asEntries("device")) {
            String word = entry.key().text();
            String key = prefix + (prefix.endsWith("events.") ? word.toUpperCase(Locale.ROOT) : Words.fold(word));
            places.put(key, entry.key().place());
            if (entry.value() instanceof Yaml.Mapping) {
                flatten(keys, key + ".", entry.value(), overrides, places);
            } else {
                overrides.put(
                        key,
                        entry.value().asList().stream()
                                .map(item -> keys.parse(key, item, String::strip))
                                .collect(joining(",")));
            }
        }
    }
}
