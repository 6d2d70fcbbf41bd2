/** YAML as a tree of texts that know their place. */
@NullMarked
package io.qpsim.scenarios.internal.yaml;

import org.jspecify.annotations.NullMarked;
