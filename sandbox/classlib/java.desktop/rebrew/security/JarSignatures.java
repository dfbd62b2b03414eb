package rebrew.security;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.CodeSigner;
import java.security.GeneralSecurityException;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import sun.security.util.ManifestDigester;
import sun.security.util.ManifestEntryVerifier;
import sun.security.util.SignatureFileVerifier;
import sun.security.x509.X500Name;

/**
 * Checks that a jar is as its signer left it. No certificate is trusted and none is out of date: a signature proves
 * nothing about who made it, and unlocks only what anyone may have.
 */
public final class JarSignatures {
    /** Reads an entry of the jar. */
    public interface Entries {
        byte[] read(String name) throws IOException;
    }

    private static final String FOLDER = "META-INF/";
    private static final String SIGNATURE_FILE = ".SF";
    private static final int MOST_SIGNATURES = 8;

    private JarSignatures() {}

    /**
     * The signers of each signed entry; none for an unsigned jar. Throws SecurityException if an entry or a signature
     * has been changed, or a class added.
     */
    public static Map<String, CodeSigner[]> verify(Collection<String> names, Entries entries) throws IOException {
        Map<String, String> metadata = new HashMap<>();
        for (String name : names) {
            if (name.regionMatches(true, 0, FOLDER, 0, FOLDER.length()) && name.indexOf('/', FOLDER.length()) < 0) {
                metadata.put(name.toUpperCase(Locale.ROOT), name);
            }
        }
        boolean isSigned = false;
        for (String name : metadata.keySet()) {
            isSigned |= name.endsWith(SIGNATURE_FILE);
        }
        String manifestName = metadata.get(JarFile.MANIFEST_NAME);
        if (!isSigned || manifestName == null) {
            return Map.of();
        }
        // The jars of the 1990s have MD5 digests and short keys, which the JDK would treat as no signature.
        Security.setProperty("jdk.jar.disabledAlgorithms", "");
        byte[] manifest = entries.read(manifestName);
        Hashtable<String, CodeSigner[]> claimed = readSignatures(metadata, manifest, entries);
        return claimed.isEmpty() ? Map.of() : checkEntries(names, manifest, claimed, entries);
    }

    /** As in the JDK, a signature that cannot be read is no signature, while one that is wrong is an error. */
    private static Hashtable<String, CodeSigner[]> readSignatures(
            Map<String, String> metadata, byte[] manifest, Entries entries) {
        Hashtable<String, CodeSigner[]> claimed = new Hashtable<>();
        ManifestDigester digester = new ManifestDigester(manifest);
        ArrayList<CodeSigner[]> signerCache = new ArrayList<>();
        int count = 0;
        for (Map.Entry<String, String> block : metadata.entrySet()) {
            String name = block.getKey();
            if (name.endsWith(SIGNATURE_FILE) || !SignatureFileVerifier.isBlockOrSF(name)) {
                continue;
            }
            if (++count > MOST_SIGNATURES) {
                throw new SecurityException("it has more than the limit of " + MOST_SIGNATURES + " signatures");
            }
            String signatureFile = metadata.get(name.substring(0, name.lastIndexOf('.')) + SIGNATURE_FILE);
            try {
                var verifier = new SignatureFileVerifier(signerCache, digester, name, entries.read(block.getValue()));
                if (signatureFile != null) {
                    verifier.setSignatureFile(entries.read(signatureFile));
                    verifier.process(claimed, new ArrayList<>(), JarFile.MANIFEST_NAME);
                }
            } catch (IOException | GeneralSecurityException unreadable) {
                System.out.println("The signature " + block.getValue() + " is ignored: " + unreadable.getMessage());
            }
        }
        return claimed;
    }

    private static Map<String, CodeSigner[]> checkEntries(Collection<String> names, byte[] manifest,
            Hashtable<String, CodeSigner[]> claimed, Entries entries) throws IOException {
        var verifier =
                new ManifestEntryVerifier(new Manifest(new ByteArrayInputStream(manifest)), JarFile.MANIFEST_NAME);
        Hashtable<String, CodeSigner[]> verified = new Hashtable<>();
        Map<CodeSigner[], Map<String, Boolean>> permittedAlgorithms = new HashMap<>();
        for (String name : names) {
            if (claimed.containsKey(name) && !name.endsWith("/") && !SignatureFileVerifier.isSigningRelated(name)) {
                byte[] contents = entries.read(name);
                verifier.setEntry(name, new JarEntry(name));
                verifier.update(contents, 0, contents.length);
                verifier.verify(verified, claimed, permittedAlgorithms);
            }
            if (name.endsWith(".class") && !verified.containsKey(name)) {
                throw new SecurityException("the signature does not cover " + name);
            }
        }
        return verified;
    }

    /** What the first signer's certificate calls its owner. */
    public static String nameOf(CodeSigner[] signers) {
        var certificate = (X509Certificate) signers[0].getSignerCertPath().getCertificates().get(0);
        X500Name subject = X500Name.asX500Name(certificate.getSubjectX500Principal());
        try {
            String name = subject.getCommonName();
            return name != null ? name : subject.toString();
        } catch (IOException unreadable) {
            return subject.toString();
        }
    }
}
