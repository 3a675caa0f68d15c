# The built-in languages. docs/languages.md describes the keys, and how to add or change a language without
# editing this file. An extension belongs to the first language that lists it.
format: 1

# What every dynamically linked program can read, and what compilers can read besides.
system:
  run: [/etc/ld.so.cache, /lib, /lib64, /usr/lib, /usr/lib64, "{prefix}/lib", "{prefix}/lib64"]
  compile: [/bin, /usr/bin, /usr/include, /usr/libexec, /usr/local/include, /etc/alternatives,
            "{prefix}/bin", "{prefix}/include", "{prefix}/libexec", "{prefix}/*-linux-gnu"]

languages:
  cpp:
    name: C++
    aliases: [c++]
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    package: g++
    tool: g++
    syntax: c
    flags: [-std=gnu++20, -O2, -pipe, -static, -s, -fmax-errors=20, -DONLINE_JUDGE]
    cms_flags: &gcc_for_cms [-DEVAL, -UONLINE_JUDGE]
    compile: ["{tool}", "{flags}", -idirafter, src, -o, out/solution, "{sources}"]
    fallbacks:
      # Global arrays of more than 2 GiB. With -no-pie, they would lie in AddressSanitizer's own memory.
      - &large_globals {when: ["relocation truncated to fit"], add: [-mcmodel=medium], remove: [-static, -no-pie]}
      - &no_static_libraries {when: ["cannot find -lc", "cannot find -lm", "cannot find -lstdc++"], remove: [-static]}
    warnings: &gcc_warnings {add: [-Wall, -Wno-sign-compare, -Wno-unused-result]}
    # Linking statically with gold takes half the time.
    shortcut: &gold
      needs: "{prefix}/bin/ld.gold"
      add: [-fuse-ld=gold, -fno-use-linker-plugin, "-Wl,--build-id=none"]
      unless: [ld.gold, collect2, linker]
    lists_headers: SUNPRO_DEPENDENCIES
    # With this, debugging information names no scratch folder.
    compile_environment: &neutral_folder {PWD: /proc/self/cwd}
    sanitize: &sanitize
      # Without -no-pie, older sanitizers collide with the address randomisation of newer kernels.
      add: [-O1, -g, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -fno-omit-frame-pointer, -no-pie,
            -D_GLIBCXX_ASSERTIONS, -fdebug-prefix-map=/proc/self/cwd=]
      remove: [-static, -s]
      environment:
        ASAN_OPTIONS: detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=32:print_legend=0:handle_abort=1
        UBSAN_OPTIONS: print_stacktrace=1
      reports: ["ERROR: AddressSanitizer", "runtime error: ", "Shadow memory range interleaves"]
    precompile:
      header: bits/stdc++.h
      extra: drivers/precompiled.h.in
      command: ["{tool}", "{flags}", -c, -x, c++-header, -o, out/header, "{source}"]
    run: ["{program}/solution"]
    out_of_memory: ["std::bad_alloc", "AddressSanitizer: out-of-memory", "AddressSanitizer: allocation-size-too-big"]
    driver:
      template: drivers/driver.cpp.in
      file: judge_driver.cpp
      # Wrapping main leaves a solution's own main in place, but never calls it.
      compile: ["{tool}", "{flags}", "-Wl,--wrap=main", -o, out/solution, judge_driver.cpp]
      # A solution's own names may clash with the namespace that the driver opens for it.
      fallbacks: [{when: [ambiguous, redeclared, redefinition, conflict], add: [-DJUDGE_NO_PRELUDE]}]
    sample: |
      #include <iostream>
      int main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

  c:
    name: C
    extensions: [.c]
    package: gcc
    tool: gcc
    syntax: c
    flags: [-std=gnu17, -O2, -pipe, -static, -s, -fmax-errors=20, -DONLINE_JUDGE]
    cms_flags: *gcc_for_cms
    compile: ["{tool}", "{flags}", -idirafter, src, -o, out/solution, "{sources}", -lm]
    fallbacks: [*large_globals, *no_static_libraries]
    warnings: *gcc_warnings
    shortcut: *gold
    lists_headers: SUNPRO_DEPENDENCIES
    compile_environment: *neutral_folder
    sanitize: *sanitize
    run: ["{program}/solution"]
    sample: |
      #include <stdio.h>
      int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }

  python:
    name: Python 3
    aliases: [python3, py]
    package: python3
    tool: python3
    extensions: [.py, .py3]
    locate: [-I, -S, -c, "import sys; print(sys.executable)"]
    syntax: python
    interpreted: true
    compile: ["{tool}", -I, -m, py_compile, "{sources}"]
    # Without the imports that py_compile takes.
    shortcut:
      needs: "{tool}"
      compile: ["{tool}", -I, -S, -c, "import sys\nfor f in sys.argv[1:]: compile(open(f, 'rb').read(), f, 'exec')", "{sources}"]
      unless: [Error]
    run: ["{tool}", -s, -B, "{program}/{main}"]
    environment:
      PYTHONPATH: "{program}"
      PYTHONHASHSEED: 0
      PYTHONUTF8: 1
      PYTHONINTMAXSTRDIGITS: 0
      OPENBLAS_NUM_THREADS: 1
      JUDGE_STACK_KIB: "{stack_kib}"
    out_of_memory: ["\nMemoryError", "_ArrayMemoryError"]
    thread_failure: ["Exception in thread "]
    crash: ["\nTraceback (most recent call last):"]
    driver: {template: drivers/driver.py, file: judge_driver.py, main: judge_driver.py}
    fork_server: drivers/fork_server.py
    lifts_recursion: sitecustomize.py
    sample: |
      print(sum(map(int, input().split())))
    paths: [/etc/alternatives]
    files:
      sitecustomize.py: |
        import sys
        sys.setrecursionlimit(2**31 - 1)

  pypy:
    like: python
    name: PyPy
    aliases: [pypy3]
    package: pypy3
    tool: pypy3
    # Otherwise the size of the processor's cache decides how much memory a program starts with.
    environment: {PYPY_GC_NURSERY: 4MB}
    files:
      # PyPy turns the recursion limit into a stack size, at about 0.8 KiB a level.
      sitecustomize.py: |
        import posix, sys
        sys.setrecursionlimit(int(posix.environ[b"JUDGE_STACK_KIB"]) * 5 // 4)

  java:
    name: Java
    extensions: [.java]
    package: default-jdk-headless
    tool: javac
    locate: [-J-XshowSettings:properties, -version]
    located: {after: "java.home = ", add: /bin/javac}
    syntax: java
    paths: ["{prefix}", "/etc/java*"]
    flags: [-J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -J-Xss64m,
            -J-Dfile.encoding=UTF-8, -encoding, UTF-8, -proc:none, -nowarn, -Xmaxerrs, 20]
    compile: ["{tool}", "{flags}", -d, out, "{sources}"]
    fallbacks: [{when: ["unmappable character"], add: [-encoding, ISO-8859-1]}]
    precompile:
      extra: drivers/Typical.java.in
      command: ["{tool}", "-J-XX:ArchiveClassesAtExit=out/classes", "{flags}", "{source}"]
      use: ["-J-XX:SharedArchiveFile={folder}/precompiled", "-J-Xlog:disable"]
    kept_compiler:
      script: drivers/CompileServer.java
      run: ["{prefix}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:TieredStopAtLevel=1, -Xmx1g, -Xss64m,
            -Dfile.encoding=UTF-8, "{source}"]
    runtime_memory: 40MiB
    run: ["{prefix}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
          "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-Xss{stack_kib}k", -Xlog:disable,
          -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, "{program}", "{main}"]
    out_of_memory: ["java.lang.OutOfMemoryError"]
    thread_failure: ["Exception in thread \""]
    crash: ["\nException in thread \""]
    driver:
      template: drivers/JudgeDriver.java.in
      file: JudgeDriver.java
      main: JudgeDriver
      compile: ["{tool}", "{flags}", -d, out, "{source}", JudgeDriver.java]
    sample: |
      public class Main {
        public static void main(String[] arguments) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          System.out.println(in.nextInt() + in.nextInt());
        }
      }

  javascript:
    name: JavaScript
    aliases: [js, node]
    extensions: [.js, .mjs, .cjs]
    package: nodejs
    comments: ["//", "/* */"]
    quotes: ['"', "'", "`"]
    tool: [node, nodejs]
    locate: [-p, process.execPath]
    interpreted: true
    paths: [/usr/share/nodejs]
    compile: ["{tool}", --check, "{source}"]
    runtime_memory: 48MiB
    run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}", --v8-pool-size=1,
          "{program}/{main}"]
    environment: {OPENSSL_CONF: /dev/null, UV_THREADPOOL_SIZE: 1}
    out_of_memory: ["heap out of memory", "Array buffer allocation failed", "Fatal JavaScript out of memory"]
    crash: ["\nNode.js v", "\n    at Module._compile"]
    sample: |
      const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
      console.log(a + b);

  rust:
    name: Rust
    extensions: [.rs]
    package: rustc
    comments: ["//", "/* */"]
    quotes: ['"']
    tool: rustc
    locate: [--print, sysroot]
    located: {add: /bin/rustc}
    flags: [--edition=2021, -O, -Ctarget-feature=+crt-static, -Cstrip=symbols, -Awarnings, --cfg=ONLINE_JUDGE]
    cms_flags: [--cfg=EVAL]
    shortcut:
      needs: "{prefix}/bin/ld.gold"
      add: [-Clink-arg=-fuse-ld=gold, -Clink-arg=-fno-use-linker-plugin, "-Clink-arg=-Wl,--build-id=none"]
      unless: [linking with]
    warnings: {add: [-Anonstandard-style, -Adead-code, -Aunused-imports, -Aunused-macros], remove: [-Awarnings]}
    fallbacks: [{when: [error], add: [--edition=2015], remove: [--edition=2021]}]
    compile: ["{tool}", "{flags}", -o, out/solution, "{source}"]
    run: ["{program}/solution"]
    environment: {RUST_MIN_STACK: "{stack_kib}000"}
    out_of_memory: ["memory allocation of "]
    sample: |
      fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          println!("{}", line.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>());
      }

  go:
    name: Go
    aliases: [golang]
    extensions: [.go]
    package: golang-go
    comments: ["//", "/* */"]
    quotes: ['"', "`"]
    tool: go
    locate: [env, GOROOT]
    located: {add: /bin/go}
    version: [version]
    paths: ["{prefix}", "{prefix}/*", "{prefix}/pkg/*"]
    compile: ["{tool}", build, "{flags}", -o, out/solution, "{sources}"]
    compile_environment: {GOROOT: "{prefix}", GO111MODULE: "off", CGO_ENABLED: 0, GOTOOLCHAIN: local, GOMAXPROCS: 2}
    # No debugging information, which a panic's trace does without.
    shortcut: {needs: "{tool}", add: [-ldflags=-s -w, -gcflags=-dwarf=false]}
    precompile:
      extra: drivers/typical.go.in
      command: ["{tool}", build, "{flags}", -o, out/solution, "{source}"]
      keeps: .cache/go-build
    compile_time: 60s
    runtime_memory: 16MiB
    run: ["{program}/solution"]
    environment: {GOMAXPROCS: 1, GOMEMLIMIT: "{heap_mib}MiB"}
    out_of_memory: ["runtime: out of memory", "fatal error: out of memory"]
    crash: ["\ngoroutine "]
    sample: |
      package main
      import "fmt"
      func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }

  pascal:
    name: Pascal
    extensions: [.pas, .pp, .dpr]
    package: fp-compiler
    comments: ["//", "{ }", "(* *)"]
    quotes: ["'"]
    tool: fpc
    version: [-iV]
    paths: ["/etc/fpc*.cfg"]
    # As on Codeforces and AtCoder, `integer` has 32 bits and a `string` any length.
    flags: [-O2, -Sc, -Sg, -Si, -Sh, -Faobjpas, -XS, -Xs, -l-, -v0e, -dONLINE_JUDGE]
    cms_flags: [-dEVAL, -uONLINE_JUDGE]
    # A source need not say which dialect it is in.
    fallbacks:
      - {when: [Fatal], add: [-Mdelphi], remove: [-Faobjpas]}
      - {when: [Fatal], add: [-Mobjfpc, -Sh], remove: [-Mdelphi, -Sh]}
      - {when: [Fatal], remove: [-Mobjfpc, -Sh]}
    compile: ["{tool}", "{flags}", -FU., -oout/solution, "{source}"]
    run: ["{program}/solution"]
    out_of_memory: ["Runtime error 203", "EOutOfMemory"]
    crash: ["\nRuntime error "]
    sample: |
      var a, b: longint;
      begin readln(a, b); writeln(a + b) end.

  csharp:
    name: C#
    aliases: ["c#", cs]
    extensions: [.cs]
    package: mono-mcs
    tool: mono
    paths: [/etc/mono, "{prefix}/etc/mono"]
    flags: [-optimize+, -unsafe, -warn:0, -codepage:utf8, -define:ONLINE_JUDGE, -r:System.Numerics]
    cms_flags: [-define:EVAL]
    # Editors write `using` lines for these, and Debian packages each by itself.
    fallbacks:
      - {when: ["`System.Data' assembly"], add: [-r:System.Data]}
      - {when: ["`System.Drawing' assembly"], add: [-r:System.Drawing]}
      - {when: ["`System.Xml.Linq' assembly"], add: [-r:System.Xml.Linq]}
    compile: ["{tool}", "{prefix}/lib/mono/4.5/mcs.exe", "{flags}", -out:out/solution.exe, "{sources}"]
    run: ["{tool}", "{program}/solution.exe"]
    environment: {MONO_DISABLE_SHARED_AREA: 1, MONO_DEBUG: no-gdb-backtrace, TERM: dumb}
    out_of_memory: [System.OutOfMemoryException]
    crash: ["\nUnhandled Exception:"]
    sample: |
      using System;
      using System.Linq;
      class Sum { static void Main() { Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse)); } }

  kotlin:
    name: Kotlin
    aliases: [kt]
    extensions: [.kt]
    package: kotlin
    tool: kotlinc
    runtime: java
    syntax: kotlin
    version: [-version]
    paths: ["{prefix}", "{prefix}/lib/*", /usr/share/java]
    flags: [-nowarn, -jvm-target, "1.8"]
    compile: ["{runtime}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:TieredStopAtLevel=1, -Xmx1g, -Xss64m,
              -Dfile.encoding=UTF-8, -cp, "{prefix}/lib/kotlin-preloader.jar", org.jetbrains.kotlin.preloading.Preloader,
              -cp, "{prefix}/lib/kotlin-compiler.jar", org.jetbrains.kotlin.cli.jvm.K2JVMCompiler,
              -kotlin-home, "{prefix}", "{flags}", -include-runtime, -d, out/solution.jar, "{sources}"]
    precompile:
      extra: drivers/typical.kt.in
      command: ["{runtime}/bin/java", "-XX:ArchiveClassesAtExit=out/classes", -XX:+UseSerialGC, -XX:-UsePerfData, -Xmx1g,
                -cp, "{prefix}/lib/kotlin-preloader.jar", org.jetbrains.kotlin.preloading.Preloader,
                -cp, "{prefix}/lib/kotlin-compiler.jar", org.jetbrains.kotlin.cli.jvm.K2JVMCompiler,
                -kotlin-home, "{prefix}", "{flags}", -include-runtime, -d, typical.jar, "{source}"]
      use: ["-XX:SharedArchiveFile={folder}/precompiled", "-Xlog:disable"]
    kept_compiler:
      script: drivers/CompileServer.java
      run: ["{runtime}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:TieredStopAtLevel=1, -Xmx1g, -Xss64m,
            -Dfile.encoding=UTF-8, "{source}", org.jetbrains.kotlin.cli.jvm.K2JVMCompiler,
            "{prefix}/lib/kotlin-compiler.jar"]
    compile_time: 90s
    runtime_memory: 40MiB
    run: ["{runtime}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
          "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-Xss{stack_kib}k", -Xlog:disable,
          -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -DONLINE_JUDGE=true, -jar, "{program}/solution.jar"]
    out_of_memory: ["java.lang.OutOfMemoryError"]
    thread_failure: ["Exception in thread \""]
    crash: ["\nException in thread \""]
    sample: |
      fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())

  haskell:
    name: Haskell
    aliases: [hs, ghc]
    extensions: [.hs]
    package: ghc
    comments: ["--", "{- -}"]
    quotes: ['"']
    tool: ghc
    syntax: haskell
    version: [--numeric-version]
    paths: [/var/lib/ghc]
    flags: [-O2, -v0, -w, -ignore-dot-ghci, -rtsopts=ignoreAll]
    compile: ["{tool}", "{flags}", -isrc, -outputdir, objects, -tmpdir, ., -o, out/solution, "{source}"]
    compile_time: 60s
    run: ["{program}/solution"]
    out_of_memory: [": out of memory", "Heap exhausted", "Unable to commit"]
    sample: |
      main = getLine >>= print . sum . map (read :: String -> Int) . words

  ruby:
    name: Ruby
    aliases: [rb]
    extensions: [.rb]
    package: ruby
    comments: ["#", "=begin =end"]
    quotes: ['"', "'"]
    tool: ruby
    locate: [-e, "print RbConfig.ruby"]
    interpreted: true
    paths: [/usr/share/rubygems-integration, /var/lib/gems]
    compile: ["{tool}", --disable-gems, -W0, -c, "{source}"]
    run: ["{tool}", -W0, "{program}/{main}"]
    environment: {RUBY_THREAD_VM_STACK_SIZE: "{stack_kib}000"}
    out_of_memory: ["(NoMemoryError)", "failed to allocate memory"]
    crash: ["Error)\n"]
    sample: |
      puts gets.split.sum(&:to_i)

  # A package's program that brings `build` and `run` scripts.
  scripts:
    name: The shell
    internal: true
    package: dash
    tool: sh
    paths: [/bin, /usr/bin, /etc/alternatives]
    # The sandbox refuses chmod, and everything that is built may be run anyway.
    compile:
      - "{tool}"
      - -c
      - |
        cd src || exit
        if [ -f build ]; then
          shell=sh
          if head -n 1 build | grep -q bash; then shell=bash; fi
          "$shell" -c 'chmod() { :; }; . ./build' ./build || exit
        fi
        [ -f run ] || { echo "there is no file 'run' after the build"; exit 1; }
        cp -R . ../out/src
    compile_time: 120s
    run: ["{tool}", "{program}/start"]
    environment: {PYTHONDONTWRITEBYTECODE: 1}
    files:
      # Nothing can be run from the working folder, so `run` starts in its own, with full paths to its files.
      start: |
        for word in "$@"; do
          shift
          case $word in
            input | answer | feedback/) set -- "$@" "$PWD/$word" ;;
            *) set -- "$@" "$word" ;;
          esac
        done
        cd "${0%/*}/src" && exec ./run "$@"

  # A package's program that is a script with a #! line, or is compiled already.
  executable:
    name: The shell
    internal: true
    package: dash
    tool: sh
    interpreted: true
    paths: [/bin, /usr/bin, /etc/alternatives]
    run: ["{program}/{main}"]
    environment: {PYTHONDONTWRITEBYTECODE: 1}

  # An input validator in the checktestdata language. The judge puts its own interpreter beside the program.
  checktestdata:
    name: Checktestdata
    internal: true
    extensions: [.ctd]
    package: dash
    tool: sh
    interpreted: true
    run: ["{program}/judge-checktestdata", "{program}/{main}"]
    crash: ["\nchecktestdata error: "]

  # The files that are handed in for an output-only task. Nothing is run.
  outputs:
    name: Outputs
    internal: true
    package: coreutils
    tool: "true"
    run: ["{tool}"]

  # The converters for statements. They are confined like compilers, and write to out/.
  pandoc:
    name: pandoc
    internal: true
    package: pandoc
    tool: pandoc
    paths: ["{prefix}/share/pandoc"]
    run: ["{tool}", --from=latex, --to=commonmark+pipe_tables+strikeout+tex_math_dollars-raw_html, --wrap=none,
          --lua-filter=judge-filter.lua, --shift-heading-level-by=1, --verbose, --output=out/statement.md, judge-statement.tex]

  rsvg:
    name: rsvg-convert
    internal: true
    package: librsvg2-bin
    tool: rsvg-convert
    paths: [/etc/fonts, /usr/share/fontconfig, /usr/share/fonts, /var/cache/fontconfig, /usr/share/mime]
    run: ["{tool}", --zoom=2, --output=out/picture.png, picture.svg]

  pdftocairo:
    name: pdftocairo
    internal: true
    package: poppler-utils
    tool: pdftocairo
    paths: [/etc/fonts, /usr/share/fontconfig, /usr/share/fonts, /var/cache/fontconfig, /usr/share/poppler]
    run: ["{tool}", -svg, -f, "1", -l, "1", picture.pdf, out/picture.svg]

  lualatex:
    name: LuaLaTeX
    internal: true
    package: texlive-luatex, with texlive-latex-recommended and fonts-dejavu-core
    tool: lualatex
    paths: [/etc/texmf, /usr/share/texlive, /usr/share/texmf, /var/lib/texmf, /usr/share/fonts/truetype/dejavu]
    compile_time: 120s
    environment: {TEXMFVAR: cache, TEXMFCACHE: cache, max_print_line: 1000}
    run: ["{tool}", --progname=lualatex, --no-shell-escape, --interaction=nonstopmode, --halt-on-error,
          --file-line-error, --output-directory=out, booklet.tex]
