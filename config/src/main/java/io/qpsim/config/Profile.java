package io.qpsim.config;

import io.qpsim.codes.Transport;
import java.util.Map;
import java.util.Set;

/** How one kind of adapter and its driver behave. Profiles come from {@link Settings}; do not implement this. */
public interface Profile {
    /** The name in scenario files, such as {@code standard}. */
    String name();

    /** Whether a host with this profile can speak the transport. */
    boolean supports(Transport transport);

    /** The events that a fault can make this adapter raise. */
    Set<String> adapterEvents();

    /**
     * Returns this profile with some settings changed, such as {@code mpa.markers} to {@code true}.
     *
     * @throws SettingException if a key is unknown or a value does not fit
     */
    Profile with(Map<String, String> overrides);
}
