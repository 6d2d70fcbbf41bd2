package io.qpsim.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigResolveOptions;
import io.qpsim.config.internal.HoconFile;
import io.qpsim.config.internal.ProfileReader;
import io.qpsim.config.internal.Section;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The defaults of a run and the known profiles: the built-in ones, or those with a user's HOCON file on top. */
public final class Settings {
    private static final Config BUILT_IN = ConfigFactory.parseResources(Settings.class, "settings.conf");
    private static final Settings DEFAULTS = new Settings(BUILT_IN, false);

    private final LinkSettings link;
    private final Duration timeLimit;
    private final Duration liveTimeLimit;
    private final Section profileSections;
    private final List<String> profileNames;
    private final Map<String, Profile> profiles = new ConcurrentHashMap<>();
    private final Profile defaultProfile;

    /** A user's profiles are all read at once, to find their mistakes. The built-in ones wait until they are used. */
    private Settings(Config config, boolean isUsers) {
        Section root = Section.root(config)
                .only("qpsim")
                .section("qpsim")
                .only("link", "time_limit", "live_time_limit", "profile", "profiles");
        Section links = root.section("link").only("latency", "rate", "mtu");
        link = new LinkSettings(
                links.get("latency", Units::duration),
                links.get("rate", Units::bitsPerSecond),
                links.integer("mtu", LinkSettings.MIN_MTU, LinkSettings.MAX_MTU));
        timeLimit = root.get("time_limit", Units::duration);
        liveTimeLimit = root.get("live_time_limit", Units::duration);
        profileSections = root.section("profiles");
        List<String> names = ProfileReader.names(profileSections);
        profileNames = names.stream().sorted().toList();
        if (isUsers) {
            names.forEach(this::profile);
        }
        defaultProfile = root.get("profile", this::profile);
    }

    /** The built-in settings and profiles. */
    public static Settings defaults() {
        return DEFAULTS;
    }

    /**
     * Reads a HOCON file over the defaults. It may include other files, by paths relative to itself.
     *
     * @throws SettingException with the file, the line and the key, if it cannot be read or holds a mistake
     */
    public static Settings load(Path file) {
        try {
            Config user = HoconFile.parse(file).toConfig();
            // The environment is left out so that a file means the same on every machine.
            return new Settings(user.withFallback(BUILT_IN).resolve(ConfigResolveOptions.noSystem()), true);
        } catch (ConfigException e) {
            throw new SettingException(String.valueOf(e.getMessage()).replaceFirst(": (\\d+):", ":$1:"));
        } catch (StackOverflowError e) {
            throw new SettingException(file + ":1: the file is nested too deeply; settings need at most ten levels");
        }
    }

    /** The link of runs that describe none. */
    public LinkSettings link() {
        return link;
    }

    /** The virtual time after which a run is stopped. */
    public Duration timeLimit() {
        return timeLimit;
    }

    /** The real time after which a live run is stopped, unless it has a limit of its own. */
    public Duration liveTimeLimit() {
        return liveTimeLimit;
    }

    /** The profile of hosts that name none. */
    public Profile defaultProfile() {
        return defaultProfile;
    }

    /** The names of the profiles, in alphabetical order. */
    public List<String> profileNames() {
        return profileNames;
    }

    /** Finds a profile by its name, in any case. */
    public Profile profile(String name) {
        String known =
                Vocabulary.of("profile", profileNames, Function.identity()).parse(name);
        return profiles.computeIfAbsent(known, unused -> ProfileReader.readFrom(profileSections, known));
    }
}
