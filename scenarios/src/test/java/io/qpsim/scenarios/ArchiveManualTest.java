package io.qpsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The pages in the archive lead only to what it holds. Tests run before it is built, so this reads its descriptor. */
class ArchiveManualTest {
    private static final Set<Path> FILES = new TreeSet<>();

    @BeforeAll
    static void listTheArchive() throws IOException {
        List<Path> sources = sources();
        for (String fileSet : all("(?s)<fileSet>(.*?)</fileSet>", descriptor())) {
            List<PathMatcher> includes = globs("include", fileSet);
            List<PathMatcher> excludes = globs("exclude", fileSet);
            sources.stream()
                    .filter(file -> includes.stream().anyMatch(glob -> glob.matches(file)))
                    .filter(file -> excludes.stream().noneMatch(glob -> glob.matches(file)))
                    .forEach(FILES::add);
        }
        assertThat(pages()).contains(Path.of("README.md"), Path.of("docs/tutorial.md"));
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> dead = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : all("\\]\\((?!https?:)([^)\\s]+)\\)", prose(page))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty()
                        ? page
                        : page.resolveSibling(parts[0]).normalize();
                if (FILES.stream().noneMatch(file -> file.startsWith(target))
                        || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                    dead.add(page + ": " + link);
                }
            }
        }
        assertThat(dead).isEmpty();
    }

    @Test
    void aPageThatUsesMavenSaysThatItNeedsAClone() throws IOException {
        List<Path> silent = new ArrayList<>();
        for (Path page : pages()) {
            String text = Files.readString(Fixtures.ROOT.resolve(page));
            if (text.contains("./mvnw") && all("(clone|checkout)", text).isEmpty()) {
                silent.add(page);
            }
        }
        assertThat(silent).isEmpty();
    }

    private static List<Path> pages() {
        return FILES.stream().filter(file -> file.toString().endsWith(".md")).toList();
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) throws IOException {
        return all("(?m)^#+ (.*)", prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(Fixtures.ROOT.resolve(page)).replaceAll("(?ms)^```.*?^```", "");
    }

    private static String descriptor() throws IOException {
        return Files.readString(Fixtures.ROOT.resolve("scenarios/src/main/assembly/archive.xml"));
    }

    /** In Maven's patterns, a final slash takes a whole folder, and two stars may stand for no folder at all. */
    private static List<PathMatcher> globs(String tag, String fileSet) {
        return all("<" + tag + ">(.*)</" + tag + ">", fileSet).stream()
                .map(pattern -> pattern.replace("**/", "{,**/}") + (pattern.endsWith("/") ? "**" : ""))
                .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                .toList();
    }

    private static List<Path> sources() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(Fixtures.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.endsWith("target") || folder.endsWith(".git")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                files.add(Fixtures.ROOT.relativize(file));
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
