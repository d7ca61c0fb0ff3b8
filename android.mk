# The Java library and the Android app, built with no Android SDK or NDK. docs/android.md has the rest.

.PHONY: library apk apk-check android-lint gradle-check java-test kotlin-test activity-test \
	android-arm-test java-bench
.DELETE_ON_ERROR:

A := android_demo
B := $(A)/build
L := bindings/android
APP_MODELS := $(wildcard runtime/unfalter/models/*.tflite)
EXCERPT := corpora/unfalter_corpora/ami_excerpt.tsv
FRAMEWORK ?= /usr/share/android-framework-res/framework-res.apk
MIN_SDK := 24
AAR_VERSION := $(shell sed -n 's|^  <version>\(.*\)</version>|\1|p' $(L)/pom.xml)
PUBLISHED := $(B)/maven/dev/unfalter/unfalter/$(AAR_VERSION)/unfalter-$(AAR_VERSION)

ABIS := arm64-v8a armeabi-v7a x86_64
TARGET_arm64-v8a := aarch64-linux-android
TARGET_armeabi-v7a := armv7-linux-androideabi
TARGET_x86_64 := x86_64-linux-android
ANDROID_TARGETS := $(foreach abi,$(ABIS),$(TARGET_$(abi)))
JNI_SOURCES := $(CORE_SOURCES) .cargo/config.toml $(L)/Cargo.toml $(wildcard $(L)/rust/*.rs)
JNI_BUILD := cargo build --profile android --package unfalter-jni --target-dir $(CARGO_OUT)

sources = $(shell find $(1) -name '*.java')
# The Android jars hold annotations whose classes are not there, which -Xlint would report.
JAVAC := javac -J-XX:TieredStopAtLevel=1 --release 8 -encoding UTF-8 -Werror \
	-Xlint:all,-options,-classfile -proc:none
LITERT := $(B)/jars/tensorflow-lite.jar:$(B)/jars/tensorflow-lite-api.jar
DESKTOP := $(B)/unfalter.jar:$(B)/jars/*
ANDROID := $(B)/classes.jar:$(LITERT):$(B)/jars/annotations.jar:$(B)/sdk/android-all.jar

library: $(B)/unfalter.jar $(PUBLISHED).aar $(PUBLISHED).pom
apk: $(B)/unfalter-demo.apk

# Downloads: each folder gets the pom's profile of the same name, and each AAR's classes beside it.
$(patsubst %,$(B)/%/.ready,jars sdk kotlin robolectric): $(B)/%/.ready: $(A)/pom.xml
	@bash tools/need.sh javac=default-jdk-headless mvn=maven unzip=unzip
	rm -rf $(@D)
	mvn --quiet --batch-mode --file $< -P $* dependency:copy-dependencies -DoutputDirectory=build/$*
	for aar in $$(find $(@D) -name '*.aar'); do unzip -p $$aar classes.jar >$${aar%.aar}.jar; done
	touch $@

# The library: native code for each ABI and for this machine, classes, and then the JAR and the AAR.
$(B)/jni/.ready: $(JNI_SOURCES)
	@bash tools/rust.sh $(ANDROID_TARGETS)
	$(JNI_BUILD) $(addprefix --target ,$(ANDROID_TARGETS))
	rm -rf $(@D)
	mkdir -p $(addprefix $(@D)/,$(ABIS))
	$(foreach abi,$(ABIS),cp $(CARGO_OUT)/$(TARGET_$(abi))/android/libunfalter_jni.so $(@D)/$(abi) &&) true
	touch $@

$(B)/host/libunfalter_jni.$(SHARED): $(JNI_SOURCES)
	@bash tools/rust.sh
	$(JNI_BUILD)
	mkdir -p $(@D)
	cp $(CARGO_OUT)/android/$(@F) $@

$(B)/classes.jar: $(call sources,$(L)/src/main) $(B)/jars/.ready
	rm -rf $(B)/library
	mkdir -p $(B)/library/META-INF
	@$(JAVAC) -cp '$(B)/jars/*' -d $(B)/library $(filter %.java,$^)
	cp LICENSE $(B)/library/META-INF/LICENSE-unfalter
	jar --create --file $@ -C $(B)/library .

$(B)/unfalter.jar: $(B)/classes.jar $(B)/jni/.ready $(B)/host/libunfalter_jni.$(SHARED) $(L)/keep-rules.pro \
		$(THIRD_PARTY)
	rm -rf $(B)/jar
	mkdir -p $(B)/jar/lib $(B)/jar/META-INF/proguard
	cp -R $(addprefix $(B)/jni/,$(ABIS)) $(B)/jar/lib
	cp $(L)/keep-rules.pro $(B)/jar/META-INF/proguard/unfalter.pro
	cp $(THIRD_PARTY) $(B)/jar/META-INF/THIRD-PARTY-unfalter.txt
	host=$(B)/jar/dev/unfalter/native/$$(java -XshowSettings:properties -version 2>&1 | \
		sed -n 's/ *os.arch = //p') && mkdir -p $$host && cp $(filter %.$(SHARED),$^) $$host
	cp $< $@
	jar --update --file $@ -C $(B)/jar .

$(B)/unfalter.aar: $(B)/classes.jar $(B)/jni/.ready $(L)/keep-rules.pro $(THIRD_PARTY)
	rm -rf $(B)/aar
	mkdir -p $(B)/aar/jni
	cp -R $(addprefix $(B)/jni/,$(ABIS)) $(B)/aar/jni
	cp $< $(THIRD_PARTY) $(B)/aar
	cp $(L)/keep-rules.pro $(B)/aar/proguard.txt
	touch $(B)/aar/R.txt
	printf '%s\n' '<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.unfalter">' \
		'  <uses-sdk android:minSdkVersion="$(MIN_SDK)" />' '</manifest>' >$(B)/aar/AndroidManifest.xml
	jar --create --no-manifest --file $@ -C $(B)/aar .

$(PUBLISHED).aar: $(B)/unfalter.aar
$(PUBLISHED).pom: $(L)/pom.xml
$(PUBLISHED).aar $(PUBLISHED).pom:
	mkdir -p $(@D)
	cp $^ $@

# The app: resources and assets, classes, and then one aligned and signed zip.
$(B)/resources.apk: $(A)/app/src/main/AndroidManifest.xml $(wildcard $(A)/app/src/main/res/*/*) \
		$(APP_MODELS) $(EXCERPT) NOTICE $(THIRD_PARTY)
	@bash tools/need.sh aapt2=aapt $(FRAMEWORK)=android-framework-res
	rm -rf $(B)/assets
	mkdir -p $(B)/assets
	cp $(APP_MODELS) $(EXCERPT) NOTICE $(THIRD_PARTY) $(B)/assets
	mv $(B)/assets/open.tflite $(B)/assets/default.tflite
	sed -e 's/<manifest /&package="dev.unfalter.demo" /' \
		-e 's/<application/& android:extractNativeLibs="false"/' $< >$(B)/AndroidManifest.xml
	aapt2 compile --dir $(A)/app/src/main/res -o $(B)/res.zip
	aapt2 link -I $(FRAMEWORK) --manifest $(B)/AndroidManifest.xml --warn-manifest-validation \
		--min-sdk-version $(MIN_SDK) --target-sdk-version 36 --version-code 1 --version-name 0.1.0 \
		--debug-mode -A $(B)/assets --java $(B)/generated -o $@ $(B)/res.zip

$(B)/app.jar: $(call sources,$(A)/app/src/main) $(B)/resources.apk $(B)/classes.jar $(B)/sdk/.ready
	rm -rf $(B)/app
	@$(JAVAC) -cp $(ANDROID) -d $(B)/app $(filter %.java,$^) $(B)/generated/dev/unfalter/demo/R.java
	jar --create --file $@ -C $(B)/app .

$(B)/debug.keystore:
	mkdir -p $(B)
	keytool -genkeypair -keystore $@ -storepass android -alias debug -keyalg RSA -validity 10000 \
		-dname 'CN=Android Debug'

# dx refuses lambdas at this API level, which is why the sources have none. LiteRt.java says why
# TensorFlow Lite's library is an asset.
$(B)/unfalter-demo.apk: $(B)/app.jar $(B)/jni/.ready $(B)/debug.keystore
	@bash tools/need.sh zip=zip zipalign=zipalign apksigner=apksigner
	rm -rf $(B)/apk
	mkdir -p $(B)/apk/lib $(B)/apk/assets/litert
	java -cp $(B)/sdk/dalvik-dx.jar com.android.dx.command.Main --dex --min-sdk-version=$(MIN_SDK) \
		--output=$(B)/apk/classes.dex $< $(B)/classes.jar $(subst :, ,$(LITERT))
	cp -R $(addprefix $(B)/jni/,$(ABIS)) $(B)/apk/lib
	unzip -qj $(B)/jars/tensorflow-lite.aar 'jni/arm64-v8a/*' -d $(B)/apk/assets/litert/arm64-v8a
	cp $(B)/resources.apk $(B)/unaligned.apk
	cd $(B)/apk && zip -qrD ../unaligned.apk classes.dex assets && zip -qrD0 ../unaligned.apk lib
	zipalign -f 16384 $(B)/unaligned.apk $(B)/aligned.apk
	apksigner sign --ks $(B)/debug.keystore --ks-pass pass:android --out $@ $(B)/aligned.apk

# The guide's code is compiled as it stands on the page, with no LiteRT.
apk-check: $(B)/unfalter-demo.apk library
	@bash tools/need.sh readelf=binutils
	bash .ci/apk-check $< $(B)/unfalter.jar $(B)/unfalter.aar
	mkdir -p $(B)/guide
	sed -n '/^```java$$/,/^```$$/{/^```/!p}' docs/android-guide.md >$(B)/guide/CleanCaptions.java
	$(JAVAC) -cp $(B)/unfalter.jar:$(B)/sdk/android-all.jar -d $(B)/guide $(B)/guide/CleanCaptions.java

# This target compiles all of the crate, and a desktop only part of it.
android-lint:
	@bash tools/rust.sh $(TARGET_armeabi-v7a)
	rustfmt --check --edition 2024 $(L)/rust/*.rs
	cargo clippy --profile android --package unfalter-jni --target $(TARGET_armeabi-v7a) -- --deny warnings

gradle-check: $(PUBLISHED).aar $(PUBLISHED).pom $(B)/sdk/.ready
	bash $(A)/gradle-check/run.sh

# On x86-64 Linux, the tests load the Android builds of the library and of TensorFlow Lite.
# Elsewhere they load the JAR's build for the host.
$(B)/native/libtensorflowlite_jni.so: $(L)/src/test/c/bionic.c $(L)/src/test/desktop-runtime.sh \
		$(B)/jars/.ready
	@bash tools/need.sh cc=gcc readelf=binutils patchelf=patchelf
	bash $(L)/src/test/desktop-runtime.sh $(B)/jars/tensorflow-lite.aar $< $@

NATIVE := $(if $(filter Linux-x86_64,$(shell uname -s)-$(shell uname -m)),$(B)/native/libtensorflowlite_jni.so)
# A JVM that finds native libraries in these folders.
jvm = $(if $(NATIVE),LD_LIBRARY_PATH=$(B)/native) java -XX:+UseSerialGC -Droot=$(CURDIR) \
	$(if $(NATIVE),-Djava.library.path=$(1))
TESTS := $(DESKTOP):$(B)/app.jar:$(B)/tests

$(B)/tests/.ready: $(call sources,$(L)/src/test $(A)/app/src/test) $(B)/app.jar $(B)/unfalter.jar
	rm -rf $(@D)
	@$(JAVAC) -cp '$(DESKTOP):$(B)/app.jar' -d $(@D) $(filter %.java,$^)
	touch $@

# The app's tests have a JVM of their own, in which it must unpack TensorFlow Lite for itself.
java-test: $(B)/tests/.ready $(NATIVE) $(DEV)/.ready
	$(call jvm,$(B)/jni/x86_64:$(B)/native) -cp '$(TESTS)' \
		-Dlitert=$$($(DEV)/python -c 'import ai_edge_litert as l; print(l.__path__[0])')/libLiteRt.so \
		org.junit.runner.JUnitCore dev.unfalter.released.ReleasedTest \
		$(patsubst %,dev.unfalter.%Test,Vectors Cleaner Options Backend Closing Memory Loading)
	$(call jvm,$(B)/jni/x86_64) -cp '$(TESTS)' org.junit.runner.JUnitCore \
		$(patsubst %,dev.unfalter.demo.%Test,Screen Utterance Benchmark)

kotlin-test: $(B)/unfalter.aar $(B)/kotlin/.ready $(NATIVE) $(if $(NATIVE),,$(B)/unfalter.jar)
	rm -rf $(B)/example
	unzip -q $< -d $(B)/example
	java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp '$(B)/kotlin/*' \
		org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -Werror -no-stdlib -no-reflect \
		-cp $(B)/example/classes.jar:$(B)/kotlin/kotlin-stdlib.jar -d $(B)/example/out $(L)/example/Captions.kt
	$(call jvm,$(B)/example/jni/x86_64) \
		-cp $(B)/example/classes.jar:$(B)/kotlin/kotlin-stdlib.jar:$(B)/example/out$(if $(NATIVE),,:$(B)/unfalter.jar) \
		CaptionsKt runtime/unfalter/models/open.tflite >$(B)/example/output.txt
	diff $(L)/example/output.txt $(B)/example/output.txt

android-arm-test: $(B)/jni/.ready
	@bash tools/need.sh javac=default-jdk-headless cc=gcc qemu-arm=qemu-user \
		aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu /usr/aarch64-linux-gnu/include/stdio.h=libc6-dev-arm64-cross \
		arm-linux-gnueabi-gcc=gcc-arm-linux-gnueabi /usr/arm-linux-gnueabi/include/stdio.h=libc6-dev-armel-cross
	bash $(L)/src/test/emulated-arm.sh $(B)/jni runtime/unfalter/models/open.tflite $(B)/arm

java-bench: $(B)/tests/.ready $(NATIVE)
	@$(call jvm,$(B)/jni/x86_64) -cp '$(TESTS)' dev.unfalter.demo.DesktopBenchmark

# It leaves pictures of the screens in build/.
activity-test: $(B)/tests/.ready $(B)/robolectric/.ready $(NATIVE)
	rm -rf $(B)/activity
	mkdir -p $(B)/activity/com/android/tools
	printf '%s\n' android_merged_manifest=$(B)/AndroidManifest.xml android_merged_assets=$(B)/assets \
		android_resource_apk=$(B)/resources.apk android_custom_package=dev.unfalter.demo \
		>$(B)/activity/com/android/tools/test_config.properties
	$(JAVAC) -cp '$(ANDROID):$(TESTS):$(B)/robolectric/*' -d $(B)/activity \
		$(call sources,$(A)/app/src/robolectric)
	$(call jvm,$(B)/jni/x86_64:$(B)/native) -Dpictures=$(B) \
		-cp '$(TESTS):$(B)/activity:$(B)/robolectric/*:$(B)/sdk/android-all.jar' \
		org.junit.runner.JUnitCore dev.unfalter.demo.ActivityTest
