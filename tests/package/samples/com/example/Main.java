package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints its arguments, or the text of a file that one names. A path in `out` gets a copy of the last such text. */
public class Main {
    public static void main(String[] arguments) throws IOException {
        String text = "";
        System.out.print(Joiner.join("arguments", arguments.length));
        for (String argument : arguments) {
            if (argument.startsWith("out/")) {
                Files.writeString(Path.of(argument), text);
            } else {
                text = argument.contains(".") ? Files.readString(Path.of(argument)) : argument;
                System.out.print(" " + text.strip());
            }
        }
        System.out.println();
    }
}
