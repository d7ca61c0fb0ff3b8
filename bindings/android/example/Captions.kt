import dev.unfalter.Cleaner
import dev.unfalter.Level
import dev.unfalter.ModelFile
import dev.unfalter.TimedWord
import java.io.File

/** Takes the path of a model file. In an app, read it from `assets.open(name)`. */
fun main(arguments: Array<String>) {
    val file = File(arguments.single())
    Cleaner(file.inputStream().use { ModelFile.read(it, file.name) }).use { cleaner ->
        println(cleaner.clean("so i uh i agree").text)
        println(cleaner.withLevel(Level.FILLERS).clean("so i uh i agree").text)

        cleaner.stream().use { stream ->
            stream.update("i think the real")
            println(stream.update("i think the real uh the principal reason", true).text)
        }

        val timed = listOf(TimedWord("um", 0.0, 0.4), TimedWord("we left", 0.5, 1.0))
        for (word in cleaner.cleanTimed(timed).words.filter { it.isRemoved }) {
            println("cut '${word.text}' from ${word.start} s to ${word.end} s")
        }
    }
}
