package io.qpsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** What users see: the packages outside {@code internal}. */
class PublicApiTest {
    @Test
    void noPekkoScalaOrInternalTypeShowsInASignature() throws IOException {
        List<Path> sources = sources();
        List<JavaClass> visible = new ClassFileImporter()
                .withImportOption(location -> !location.contains("/internal/")).importPackages("io.qpsim").stream()
                        .filter(PublicApiTest::isVisible)
                        .filter(type -> sources.stream()
                                .anyMatch(file -> file.endsWith(
                                        type.getName().split("\\$", -1)[0].replace('.', '/') + ".java")))
                        .toList();

        assertThat(visible)
                .hasSizeGreaterThan(100)
                .allSatisfy(type -> assertThat(typesShownBy(type))
                        .as(type.getName())
                        .noneMatch(name -> name.contains(".internal.")
                                || name.startsWith("scala.")
                                || (name.startsWith("org.apache.pekko.")
                                        && !type.getPackageName().equals("io.qpsim.pekko"))));
    }

    @Test
    void everythingPublicHasJavadocThatFitsItsLines() throws IOException {
        List<Path> sources = sources();
        List<String> flaws = new ArrayList<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            for (CompilationUnitTree unit : task.parse()) {
                String name =
                        Path.of(unit.getSourceFile().toUri()).getFileName().toString();
                unit.getTypeDecls()
                        .forEach(type -> undocumented(
                                        Trees.instance(task), new TreePath(new TreePath(unit), type), false)
                                .forEach(member -> flaws.add(name + ": " + member)));
                unit.getSourceFile()
                        .getCharContent(true)
                        .toString()
                        .lines()
                        .filter(line -> line.length() > 120 && line.matches(" */?\\*.*"))
                        .forEach(line -> flaws.add(name + ": too long: " + line.strip()));
            }
        }

        assertThat(sources).hasSizeGreaterThan(50);
        assertThat(flaws).isEmpty();
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("config", "streams", "actors", "scenarios")) {
            try (Stream<Path> files = Files.find(
                    Fixtures.ROOT.resolve(module + "/src/main/java/io/qpsim"),
                    2,
                    (file, attributes) -> file.toString().endsWith(".java"))) {
                files.forEach(sources::add);
            }
        }
        return sources;
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(PublicApiTest::isVisible).orElse(true);
    }

    private static Stream<String> typesShownBy(JavaClass type) {
        Stream<JavaClass> ofMembers = type.getMembers().stream()
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());
        Stream<JavaClass> inherited = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .flatMap(parent -> parent.getAllInvolvedRawTypes().stream());
        return Stream.concat(ofMembers, inherited).map(JavaClass::getName);
    }

    /** The parser makes enum constants public, and the components of a record private. */
    private static Stream<String> undocumented(Trees trees, TreePath path, boolean inInterface) {
        Tree tree = path.getLeaf();
        if (tree instanceof ClassTree type && isPublic(type.getModifiers(), inInterface)) {
            boolean isInterface = type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
            return Stream.concat(
                    unlessDocumented(trees, path, type.getSimpleName()),
                    type.getMembers().stream()
                            .flatMap(member -> undocumented(trees, new TreePath(path, member), isInterface)));
        }
        if (tree instanceof MethodTree method
                && isPublic(method.getModifiers(), inInterface)
                && !method.getModifiers().getAnnotations().toString().contains("@Override")) {
            return unlessDocumented(trees, path, method.getName());
        }
        if (tree instanceof VariableTree field && isPublic(field.getModifiers(), inInterface)) {
            return unlessDocumented(trees, path, field.getName());
        }
        return Stream.empty();
    }

    private static boolean isPublic(ModifiersTree modifiers, boolean inInterface) {
        Set<Modifier> flags = modifiers.getFlags();
        return inInterface
                ? !flags.contains(Modifier.PRIVATE)
                : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
    }

    private static Stream<String> unlessDocumented(Trees trees, TreePath path, CharSequence name) {
        String comment = trees.getDocComment(path);
        return comment == null || comment.isBlank() ? Stream.of(name.toString()) : Stream.empty();
    }
}
