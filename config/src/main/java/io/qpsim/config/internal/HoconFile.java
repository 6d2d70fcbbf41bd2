package io.qpsim.config.internal;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import io.qpsim.config.SettingException;
import java.io.File;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's HOCON file and what it includes. Left to itself the library would fetch URLs and pass over missing files, so
 * this takes every form of include from it and allows one: a path relative to the including file.
 */
public final class HoconFile implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
    private static final long MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_INCLUDES = 100;
    /** A root, a drive or a URL scheme, on any system. */
    private static final Pattern NOT_RELATIVE = Pattern.compile("[/\\\\]|\\p{Alpha}[\\p{Alnum}+.-]*:");

    private static final Pattern INCLUDE = Pattern.compile("(?!\\s*//)[^#]*\\binclude\\b");

    private final Path file;
    private final String text;
    private final @Nullable HoconFile parent;
    /** Counts those of included files too. */
    private int includes;

    private HoconFile(Path file, @Nullable HoconFile parent) {
        this.file = file;
        // To HOCON a carriage return alone ends no line, so one comment would hide the whole file.
        this.text = TextFiles.read(file, MAX_FILE_BYTES).replaceAll("\r\n?", "\n");
        this.parent = parent;
    }

    /** Substitutions are left unresolved. */
    public static ConfigObject parse(Path file) {
        return new HoconFile(file, null).parse();
    }

    private ConfigObject parse() {
        ConfigParseOptions options = ConfigParseOptions.defaults()
                .setOriginDescription(file.toString())
                .setIncluder(this);
        return ConfigFactory.parseString(text, options).root();
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
        if (NOT_RELATIVE.matcher(name).lookingAt()) {
            throw wrongForm(name);
        }
        HoconFile included = open(name);
        for (HoconFile outer = this; outer != null; outer = outer.parent) {
            if (outer.identity().equals(included.identity())) {
                throw error(name, "these files include each other in a circle");
            }
            if (++outer.includes > MAX_INCLUDES) {
                throw error(name, "there are more than " + MAX_INCLUDES + " includes; join some of the files");
            }
        }
        return included.parse();
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File what) {
        throw wrongForm(what.getPath().replace(File.separatorChar, '/'));
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
        throw wrongForm(what.toString());
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String what) {
        throw wrongForm(what);
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
        return this;
    }

    private HoconFile open(String name) {
        try {
            return new HoconFile(file.resolveSibling(name), this);
        } catch (SettingException | InvalidPathException e) {
            throw error(name, String.valueOf(e.getMessage()));
        }
    }

    private Path identity() {
        return file.toAbsolutePath().normalize();
    }

    private SettingException wrongForm(String name) {
        return error(
                name,
                "give a path relative to this file, like include \"more.conf\", and no url(), file() or classpath()");
    }

    /**
     * The library does not say which line it is on, so we look for it. A URL comes to us respelt, but its end stays.
     */
    private SettingException error(String name, String problem) {
        String end = name.substring(name.lastIndexOf('/') + 1) + '"';
        List<String> lines = text.lines().toList();
        int line = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains(end)
                        && INCLUDE.matcher(lines.get(i)).lookingAt())
                .findFirst()
                .orElse(0);
        return new SettingException(file + ":" + (line + 1) + ": include " + Vocabulary.quote(name) + ": " + problem);
    }
}
