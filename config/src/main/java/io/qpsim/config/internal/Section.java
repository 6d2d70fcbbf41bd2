package io.qpsim.config.internal;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import io.qpsim.config.SettingException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One object of a HOCON document. Every mistake found through it names the file, the line and the key. */
public record Section(String path, ConfigObject object) {
    /** The origin of values that come from no file, so that their errors give only the key. */
    static final String OVERRIDE = "<override>";

    public static Section root(Config config) {
        return new Section("", config.root());
    }

    /** Refuses any key but these. */
    public Section only(String... known) {
        for (String key : keys()) {
            if (!List.of(known).contains(key)) {
                throw error(key, "unknown key" + Vocabulary.hint(key, List.of(known)));
            }
        }
        return this;
    }

    public List<String> keys() {
        return object.keySet().stream().sorted().toList();
    }

    public boolean has(String key) {
        return object.containsKey(key);
    }

    public boolean isScalar(String key) {
        return !(value(key) instanceof ConfigObject || value(key) instanceof ConfigList);
    }

    public Section section(String key) {
        return section(key, value(key));
    }

    /** One object, or each of a list of them. */
    public List<Section> sections(String key) {
        return items(key).stream().map(item -> section(key, item)).toList();
    }

    public <T> T get(String key, Function<String, T> parser) {
        return parse(key, value(key), parser);
    }

    public <T> Optional<T> optional(String key, Function<String, T> parser) {
        return has(key) ? Optional.of(get(key, parser)) : Optional.empty();
    }

    /** A list, or a text with commas between the items. */
    public <T> List<T> list(String key, Function<String, T> parser) {
        return items(key).stream()
                .flatMap(item -> parse(
                        key,
                        item,
                        text -> Stream.of(text.split(","))
                                .filter(word -> !word.isBlank())
                                .map(parser)
                                .toList())
                        .stream())
                .toList();
    }

    public boolean bool(String key) {
        return get(key, Units::bool);
    }

    public int integer(String key, int min, int max) {
        return get(key, text -> (int) Units.number(text, min, max));
    }

    public int size(String key, int min, int max) {
        return get(key, text -> (int) Units.size(text, min, max));
    }

    public SettingException error(String key, String problem) {
        ConfigOrigin origin = object.getOrDefault(key, object).origin();
        // A merged object lists all its sources, the user's first.
        String place =
                origin.description().replaceFirst("^merge of ", "").replaceFirst(": (\\d+)(-\\d+)?(,.*)?$", ":$1");
        place = place.replaceFirst(": (\\d+)(-\\d+)?,.*$", ":$1");
        return new SettingException((place.startsWith(OVERRIDE) ? "" : place + ": ") + path + key + ": " + problem);
    }

    private ConfigValue value(String key) {
        ConfigValue value = object.get(key);
        if (value == null || value.valueType() == ConfigValueType.NULL) {
            throw error(key, "a value is needed");
        }
        return value;
    }

    private List<ConfigValue> items(String key) {
        return value(key) instanceof ConfigList list ? list : List.of(value(key));
    }

    private Section section(String key, ConfigValue value) {
        if (value instanceof ConfigObject inner) {
            return new Section(path + key + ".", inner);
        }
        throw error(key, "expected keys and values between { and }");
    }

    private <T> T parse(String key, ConfigValue value, Function<String, T> parser) {
        if (value instanceof ConfigObject || value instanceof ConfigList) {
            throw error(key, "expected a single value");
        }
        try {
            return parser.apply(String.valueOf(value.unwrapped()));
        } catch (IllegalArgumentException e) {
            throw error(key, String.valueOf(e.getMessage()));
        }
    }
}
