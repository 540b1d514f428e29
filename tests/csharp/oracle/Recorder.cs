// Compiles many programs with Roslyn in one process, and runs those that have no errors.
// It reads a JSON list of source texts from standard input, and writes a list of results to standard output.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

var language = new CSharpParseOptions(LanguageVersion.CSharp9);
var options = new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true);
var references = Directory.GetFiles(args[0], "*.dll").Select(path => MetadataReference.CreateFromFile(path)).ToArray();
// .NET has no Burst, so the attribute is declared here and does nothing.
var burst = CSharpSyntaxTree.ParseText("namespace Unity.Burst { class BurstCompileAttribute : System.Attribute { } }", language);

var standardOutput = Console.Out;
var results = JsonSerializer.Deserialize<string[]>(Console.OpenStandardInput()).Select(Record).ToList();
standardOutput.Write(JsonSerializer.Serialize(results));

Result Record(string source, int index)
{
    var tree = CSharpSyntaxTree.ParseText(source, language);
    var image = new MemoryStream();
    // Like the command-line compiler, this goes no further than the syntax if that is wrong.
    var diagnostics = tree.GetDiagnostics().Where(IsError).ToList();
    if (diagnostics.Count == 0)
    {
        var compilation = CSharpCompilation.Create($"Program{index}", [tree, burst], references, options);
        diagnostics = compilation.Emit(image).Diagnostics.Where(IsError).ToList();
    }
    var errors = diagnostics
        .OrderBy(found => found.Location.SourceSpan.Start)
        .Select(found => new Error(found.Location.GetLineSpan().StartLinePosition.Line + 1, found.Id, found.GetMessage()))
        .ToArray();
    return errors.Length > 0 ? new Result(errors, "", null) : Run(Assembly.Load(image.ToArray()).EntryPoint);
}

bool IsError(Diagnostic found) => found.Severity == DiagnosticSeverity.Error;

Result Run(MethodInfo main)
{
    var output = new StringWriter { NewLine = "\n" };
    Console.SetOut(output);
    try
    {
        main.Invoke(null, main.GetParameters().Length == 0 ? null : [Array.Empty<string>()]);
        return new Result([], output.ToString(), null);
    }
    catch (TargetInvocationException thrown)
    {
        return new Result([], output.ToString(), thrown.InnerException.GetType().Name);
    }
}

record Error(int Line, string Code, string Message);

record Result(Error[] Errors, string Output, string Exception);
