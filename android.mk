# The Java library and the Android app, built with no Android SDK. docs/android.md has the rest.

.PHONY: library apk apk-check java-test activity-test java-bench
.DELETE_ON_ERROR:

A := android_demo
B := $(A)/build
# The Java library reads model format 1, so the app has this file as its default.tflite.
APP_MODEL := models/open-format-1.tflite
EXCERPT := corpora/unfalter_corpora/ami_excerpt.tsv
FRAMEWORK ?= /usr/share/android-framework-res/framework-res.apk
MIN_SDK := 24

sources = $(shell find $(1) -name '*.java')
# The Android jars hold annotations whose classes are not there, which -Xlint would report.
JAVAC := javac -J-XX:TieredStopAtLevel=1 --release 8 -encoding UTF-8 -Werror \
	-Xlint:all,-options,-classfile -proc:none
LITERT := $(B)/jars/tensorflow-lite.jar:$(B)/jars/tensorflow-lite-api.jar
DESKTOP := $(B)/unfalter.jar:$(B)/jars/*
ANDROID := $(B)/unfalter.jar:$(LITERT):$(B)/jars/annotations.jar:$(B)/sdk/android-all.jar
JAVA = java -XX:+UseSerialGC -Droot=$(CURDIR) -Djava.library.path=$(B)/native \
	-Dlitert=$$($(DEV)/python -c 'import ai_edge_litert as l; print(l.__path__[0])')/libLiteRt.so

library: $(B)/unfalter.jar
apk: $(B)/unfalter-demo.apk

# Downloads: each folder gets the pom's profile of the same name, and each AAR's classes beside it.
$(B)/jars/.ready $(B)/sdk/.ready $(B)/robolectric/.ready: $(B)/%/.ready: $(A)/pom.xml
	@bash tools/need.sh javac=default-jdk-headless mvn=maven unzip=unzip
	rm -rf $(@D)
	mvn --quiet --batch-mode --file $< -P $* dependency:copy-dependencies -DoutputDirectory=build/$*
	for aar in $$(find $(@D) -name '*.aar'); do unzip -p $$aar classes.jar >$${aar%.aar}.jar; done
	touch $@

$(B)/unfalter.jar: $(call sources,$(A)/library/src/main) runtime/unfalter/text/lexicon.txt \
		$(A)/library/keep-rules.pro $(B)/jars/.ready
	rm -rf $(B)/library
	mkdir -p $(B)/library/META-INF/proguard
	@$(JAVAC) -cp '$(B)/jars/*' -d $(B)/library $(filter %.java,$^)
	cp runtime/unfalter/text/lexicon.txt $(B)/library/dev/unfalter
	cp $(A)/library/keep-rules.pro $(B)/library/META-INF/proguard/unfalter.pro
	cp LICENSE $(B)/library/META-INF/LICENSE-unfalter
	jar --create --file $@ -C $(B)/library .

# The app: resources and assets, classes, and then one aligned and signed zip.
$(B)/resources.apk: $(A)/app/src/main/AndroidManifest.xml $(wildcard $(A)/app/src/main/res/*/*) \
		$(APP_MODEL) $(EXCERPT) NOTICE
	@bash tools/need.sh aapt2=aapt $(FRAMEWORK)=android-framework-res
	rm -rf $(B)/assets
	mkdir -p $(B)/assets
	cp $(APP_MODEL) $(B)/assets/default.tflite
	cp $(EXCERPT) NOTICE $(B)/assets
	sed 's/<manifest /&package="dev.unfalter.demo" /' $< >$(B)/AndroidManifest.xml
	aapt2 compile --dir $(A)/app/src/main/res -o $(B)/res.zip
	aapt2 link -I $(FRAMEWORK) --manifest $(B)/AndroidManifest.xml --warn-manifest-validation \
		--min-sdk-version $(MIN_SDK) --target-sdk-version 35 --version-code 1 --version-name 0.1.0 \
		--debug-mode -A $(B)/assets --java $(B)/generated -o $@ $(B)/res.zip

$(B)/app.jar: $(call sources,$(A)/app/src/main) $(B)/resources.apk $(B)/unfalter.jar $(B)/sdk/.ready
	rm -rf $(B)/app
	@$(JAVAC) -cp $(ANDROID) -d $(B)/app $(filter %.java,$^) $(B)/generated/dev/unfalter/demo/R.java
	jar --create --file $@ -C $(B)/app .

$(B)/debug.keystore:
	mkdir -p $(B)
	keytool -genkeypair -keystore $@ -storepass android -alias debug -keyalg RSA -validity 10000 \
		-dname 'CN=Android Debug'

# dx refuses lambdas at this API level, which is why the sources have none.
$(B)/unfalter-demo.apk: $(B)/app.jar $(B)/debug.keystore
	@bash tools/need.sh zip=zip zipalign=zipalign apksigner=apksigner
	rm -rf $(B)/apk
	mkdir -p $(B)/apk/lib/arm64-v8a
	java -cp $(B)/sdk/dalvik-dx.jar com.android.dx.command.Main --dex --min-sdk-version=$(MIN_SDK) \
		--output=$(B)/apk/classes.dex $< $(B)/unfalter.jar $(subst :, ,$(LITERT))
	unzip -q $(B)/unfalter.jar dev/unfalter/lexicon.txt -d $(B)/apk
	unzip -qj $(B)/jars/tensorflow-lite.aar 'jni/arm64-v8a/*' -d $(B)/apk/lib/arm64-v8a
	cp $(B)/resources.apk $(B)/unaligned.apk
	cd $(B)/apk && zip -qrD ../unaligned.apk .
	zipalign -f 4 $(B)/unaligned.apk $(B)/aligned.apk
	apksigner sign --ks $(B)/debug.keystore --ks-pass pass:android --out $@ $(B)/aligned.apk

# The guide's code is compiled as it stands on the page.
apk-check: $(B)/unfalter-demo.apk
	bash .ci/apk-check $< $(B)/unfalter.jar $(APP_MODEL)
	mkdir -p $(B)/guide
	sed -n '/^```java$$/,/^```$$/{/^```/!p}' docs/android-guide.md >$(B)/guide/CleanCaptions.java
	$(JAVAC) -cp $(ANDROID) -d $(B)/guide $(B)/guide/CleanCaptions.java

# The APK's runtime, as built for x86-64 Android, made to load on this desktop.
$(B)/native/libtensorflowlite_jni.so: $(A)/library/src/test/c/bionic.c $(A)/desktop-runtime.sh \
		$(B)/jars/.ready
	@bash tools/need.sh cc=gcc readelf=binutils patchelf=patchelf
	bash $(A)/desktop-runtime.sh $(B)/jars/tensorflow-lite.aar $< $@

$(B)/tests/.ready: $(call sources,$(A)/library/src/test $(A)/app/src/test) $(B)/app.jar
	rm -rf $(@D)
	@$(JAVAC) -cp '$(DESKTOP):$(B)/app.jar' -d $(@D) $(filter %.java,$^)
	touch $@

NATIVE := $(if $(filter Linux-x86_64,$(shell uname -s)-$(shell uname -m)),$(B)/native/libtensorflowlite_jni.so)

java-test: $(B)/tests/.ready $(NATIVE) $(DEV)/.ready
	$(JAVA) -cp '$(DESKTOP):$(B)/app.jar:$(B)/tests' org.junit.runner.JUnitCore \
		dev.unfalter.VectorsTest dev.unfalter.CleanerTest dev.unfalter.released.ReleasedTest \
		dev.unfalter.demo.ScreenTest dev.unfalter.demo.BenchmarkTest

java-bench: $(B)/tests/.ready $(DEV)/.ready
	@$(JAVA) -cp '$(DESKTOP):$(B)/app.jar:$(B)/tests' dev.unfalter.demo.DesktopBenchmark

# It leaves pictures of the screens in build/.
activity-test: $(B)/tests/.ready $(B)/robolectric/.ready $(NATIVE) $(DEV)/.ready
	rm -rf $(B)/activity
	mkdir -p $(B)/activity/com/android/tools
	printf '%s\n' android_merged_manifest=$(B)/AndroidManifest.xml android_merged_assets=$(B)/assets \
		android_resource_apk=$(B)/resources.apk android_custom_package=dev.unfalter.demo \
		>$(B)/activity/com/android/tools/test_config.properties
	$(JAVAC) -cp '$(ANDROID):$(DESKTOP):$(B)/app.jar:$(B)/tests:$(B)/robolectric/*' -d $(B)/activity \
		$(call sources,$(A)/app/src/robolectric)
	$(JAVA) -Dpictures=$(B) -cp '$(DESKTOP):$(B)/app.jar:$(B)/tests:$(B)/activity:$(B)/robolectric/*:$(B)/sdk/android-all.jar' \
		org.junit.runner.JUnitCore dev.unfalter.demo.ActivityTest
