package io.isomarch.examples.manual;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a program can rely on in a set of classes, one fact to a line. Each line begins with a name and a space. */
final class Signatures {
    private Signatures() {}

    /** @param inherited whether to repeat a type's members under its subtypes, so that moving one up is no change */
    static SortedSet<String> of(Collection<Class<?>> types, boolean inherited) {
        SortedSet<String> lines = new TreeSet<>();
        for (Class<?> type : types) {
            String name = plain(type.getName());
            lines.add(name + " is " + (type.isInterface() ? "interface " : "class ") + type.getName());
            supertypes(type)
                    .filter(above -> Modifier.isPublic(above.getModifiers()))
                    .forEach(above -> lines.add(name + " extends " + plain(above.getName())));
            if (isOpen(type)) {
                // A new abstract method changes this line, as it breaks a program's own subclasses.
                lines.add(name + " is open to subclasses that define "
                        + Stream.of(type.getMethods())
                                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                                .map(method -> method.getName() + parameters(method))
                                .sorted()
                                .toList());
            }
            Stream.<Member[]>of(type.getConstructors(), type.getMethods(), type.getFields())
                    .flatMap(Stream::of)
                    .filter(member -> !member.isSynthetic()
                            && member.getDeclaringClass().getName().startsWith("io.isomarch."))
                    .filter(member -> inherited
                            || member.getDeclaringClass() == type
                            || !types.contains(member.getDeclaringClass()))
                    .forEach(member -> lines.add(name + "." + describe(member)));
        }
        return lines;
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(above -> above != Object.class && above != Enum.class)
                .flatMap(above -> Stream.concat(Stream.of(above), supertypes(above)));
    }

    private static boolean isOpen(Class<?> type) {
        return !type.isSealed()
                && !Modifier.isFinal(type.getModifiers())
                && (type.isInterface() || type.getConstructors().length > 0);
    }

    private static String describe(Member member) {
        String kind = Modifier.isStatic(member.getModifiers()) ? " static " : " ";
        if (member instanceof Field field) {
            return field.getName()
                    + kind
                    + (Modifier.isFinal(field.getModifiers()) ? "final " : "")
                    + list(field.getGenericType());
        }
        Executable code = (Executable) member;
        String thrown = code.getExceptionTypes().length == 0 ? "" : " throws " + list(code.getExceptionTypes());
        return code instanceof Method method
                ? method.getName() + kind + parameters(code) + " -> " + list(method.getGenericReturnType()) + thrown
                : "new " + parameters(code) + thrown;
    }

    private static String parameters(Executable code) {
        return "(" + list(code.getGenericParameterTypes()) + (code.isVarArgs() ? "...)" : ")");
    }

    private static String list(Type... types) {
        return Stream.of(types).map(type -> plain(type.getTypeName())).collect(Collectors.joining(", "));
    }

    /** Without packages. A type's own line has its package. */
    private static String plain(String name) {
        return name.replaceAll("\\b([a-z]\\w*\\.)+", "").replace('$', '.');
    }

    /**
     * The released lines that no longer hold and have no upgrade step. A step is a row under "Unreleased" whose first
     * cell begins with "API:" and has the line's name in backticks. A type that is gone takes its members with it.
     */
    static List<String> unexplained(List<String> released, Collection<String> present, String changelog) {
        String named = changelog
                .lines()
                .dropWhile(line -> !line.equals("## Unreleased"))
                .skip(1)
                .takeWhile(line -> !line.startsWith("## "))
                .map(row -> row.split("\\|", -1))
                .filter(cells -> cells.length > 3 && cells[1].startsWith(" API:") && !cells[2].isBlank())
                .map(cells -> cells[1])
                .collect(Collectors.joining());
        return released.stream()
                .filter(line -> !present.contains(line))
                .filter(line -> {
                    String name = line.substring(0, line.indexOf(' '));
                    String owner = name.replaceFirst("\\.\\w+$", "");
                    boolean ownerIsGone = present.stream().noneMatch(other -> other.startsWith(owner + " is "));
                    return !named.contains("`" + name + "`") && !(ownerIsGone && named.contains("`" + owner + "`"));
                })
                .toList();
    }
}
